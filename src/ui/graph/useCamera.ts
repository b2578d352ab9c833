import { useReactFlow } from '@xyflow/react';
import { useEffect, useEffectEvent, useRef, type RefObject } from 'react';
import { BOX, type Point } from './geometry.ts';
import type { Drawing } from './useDrawing.ts';

export const ZOOM = { least: 0.2, legible: 0.65, most: 1.5 };
const MARGIN = 14;

/** Moves the view over a drawing: to fit it, to follow the keyboard, and to hold a box still while others move. */
export function useCamera(frame: RefObject<HTMLElement | null>, drawing: Drawing) {
  const flow = useReactFlow();
  const held = useRef<{ id: string; at: Point }>(undefined);
  const placeOf = (id: string) => drawing.layout.boxes[drawing.boxes.findIndex((box) => box.id === id)];

  /** What does not fit at the least zoom is shown from its first box on. */
  function fit(leastZoom: number) {
    const { width, height, boxes } = drawing.layout;
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const zoom = Math.max(
      Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height, 1),
      leastZoom,
    );
    const start = (room: number, size: number, first = 0) =>
      size * zoom <= room ? (room - size * zoom) / 2 : Math.max(MARGIN - first * zoom, room - MARGIN - size * zoom);
    void flow.setViewport({ x: start(clientWidth, width), y: start(clientHeight, height, boxes[0]?.y), zoom });
  }

  function follow(id: string) {
    const place = placeOf(id);
    if (!place || !frame.current) return;
    const { x, y, zoom } = flow.getViewport();
    const within = (offset: number, at: number, size: number, room: number) =>
      Math.max(Math.min(offset, room - MARGIN - (at + size) * zoom), MARGIN - at * zoom);
    const { clientWidth, clientHeight } = frame.current;
    void flow.setViewport({
      x: within(x, place.x, BOX.width, clientWidth),
      y: within(y, place.y, BOX.height, clientHeight),
      zoom,
    });
  }

  /** In the next drawing, the box `next` will be where the box `id` is now. */
  function hold(id: string, next: string) {
    const place = placeOf(id);
    const { x, y, zoom } = flow.getViewport();
    held.current = place && { id: next, at: { x: x + place.x * zoom, y: y + place.y * zoom } };
  }

  const onDrawing = useEffectEvent(() => {
    const { x, y, zoom } = flow.getViewport();
    const place = held.current && placeOf(held.current.id);
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const isInView = drawing.layout.boxes.some(
      (box) =>
        x + box.x * zoom < clientWidth &&
        x + (box.x + box.width) * zoom > 0 &&
        y + box.y * zoom < clientHeight &&
        y + (box.y + box.height) * zoom > 0,
    );
    if (held.current && place)
      void flow.setViewport({ x: held.current.at.x - place.x * zoom, y: held.current.at.y - place.y * zoom, zoom });
    else if (!isInView) fit(ZOOM.legible);
    held.current = undefined;
  });
  useEffect(() => onDrawing(), [drawing]);

  return { fit, follow, hold, zoomIn: () => void flow.zoomIn(), zoomOut: () => void flow.zoomOut() };
}
