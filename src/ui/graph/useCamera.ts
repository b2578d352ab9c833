import { useReactFlow, type Viewport } from '@xyflow/react';
import { useEffectEvent, useLayoutEffect, useRef, type RefObject } from 'react';
import { BOX, type Point, type Rectangle } from './geometry.ts';
import type { Drawing } from './useDrawing.ts';

export const ZOOM = { least: 0.2, legible: 0.65, most: 1.5 };
const MARGIN = 14;

/** Moves the view over a drawing: to fit it, to follow the keyboard, and to hold a box still while others move. */
export function useCamera(frame: RefObject<HTMLElement | null>, { boxes, layout }: Drawing) {
  const flow = useReactFlow();
  const held = useRef<{ id: string; at: Point }>(undefined);
  /** Until the user moves the view, each new drawing is fitted. */
  const stays = useRef(false);
  const stay = () => (stays.current = true);
  const placeOf = (id: string) => layout.boxes[boxes.findIndex((box) => box.id === id)];
  const room = () => ({ width: frame.current?.clientWidth ?? 0, height: frame.current?.clientHeight ?? 0 });

  /** What does not fit at the least zoom is shown from its first box on. */
  function fit(leastZoom: number) {
    const { width, height } = room();
    const whole = Math.min((width - 2 * MARGIN) / layout.width, (height - 2 * MARGIN) / layout.height, 1);
    const zoom = Math.max(whole, leastZoom);
    const start = (space: number, size: number, first = 0) =>
      size * zoom <= space ? (space - size * zoom) / 2 : Math.max(MARGIN - first * zoom, space - MARGIN - size * zoom);
    void flow.setViewport({ x: start(width, layout.width), y: start(height, layout.height, layout.boxes[0]?.y), zoom });
  }

  /** The least move from a viewport that shows a place or, if it is too large, its top left corner. */
  function show(place: Rectangle, { x, y, zoom }: Viewport) {
    const { width, height } = room();
    const within = (offset: number, at: number, size: number, space: number) =>
      Math.max(Math.min(offset, space - MARGIN - (at + size) * zoom), MARGIN - at * zoom);
    stay();
    void flow.setViewport({
      x: within(x, place.x, place.width, width),
      y: within(y, place.y, place.height, height),
      zoom,
    });
  }

  function follow(id: string) {
    const place = placeOf(id);
    if (place) show({ ...place, ...BOX }, flow.getViewport());
  }

  /** In the next drawing, the box `next` will be where the box `id` is now, as far as it fits there. */
  function hold(id: string, next: string) {
    const place = placeOf(id);
    const { x, y, zoom } = flow.getViewport();
    held.current = place && { id: next, at: { x: x + place.x * zoom, y: y + place.y * zoom } };
  }

  function isInView(place: Rectangle): boolean {
    const { x, y, zoom } = flow.getViewport();
    const meets = (offset: number, at: number, size: number, space: number) =>
      offset + at * zoom < space && offset + (at + size) * zoom > 0;
    const { width, height } = room();
    return meets(x, place.x, place.width, width) && meets(y, place.y, place.height, height);
  }

  const onLayout = useEffectEvent(() => {
    const { id = '', at } = held.current ?? {};
    const place = placeOf(id);
    const zoom = flow.getZoom();
    held.current = undefined;
    if (place && at) show(place, { x: at.x - place.x * zoom, y: at.y - place.y * zoom, zoom });
    else if (!stays.current || !layout.boxes.some(isInView)) fit(ZOOM.legible);
  });
  // At once, since a later move would undo that of a key pressed in between.
  useLayoutEffect(() => onLayout(), [layout]);

  const byUser = (move: () => unknown) => () => {
    stay();
    move();
  };
  return {
    fit,
    follow,
    hold,
    stay,
    zoomIn: byUser(() => flow.zoomIn()),
    zoomOut: byUser(() => flow.zoomOut()),
    showAll: byUser(() => fit(ZOOM.least)),
  };
}
