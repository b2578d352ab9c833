import { Position, type NodeHandle } from '@xyflow/react';
import type { ArrowEdge, BoxNode } from './shapes.tsx';
import type { Drawing } from './useDrawing.ts';
import { titleOf } from './wording.ts';

/** For boxes that have not been in view, and so were never measured. The routes themselves come from the layout. */
const HANDLES: NodeHandle[] = [
  { type: 'source', position: Position.Right, x: 0, y: 0 },
  { type: 'target', position: Position.Left, x: 0, y: 0 },
];

/** A drawing as React Flow takes it. With sizes given, it renders only the boxes in view, also at first. */
export function elementsOf({ boxes, drawn, layout }: Drawing): { nodes: BoxNode[]; edges: ArrowEdge[] } {
  const nodes = boxes.map((box, at): BoxNode => {
    const { x, y, width, height } = layout.boxes[at]!;
    return {
      id: box.id,
      type: 'box',
      data: { box },
      position: { x, y },
      width,
      height,
      measured: { width, height },
      handles: HANDLES,
      // An open module lies under the arrows that it holds.
      zIndex: box.module?.open ? -1 : 1,
    };
  });
  const edges = drawn.map((arrow, at): ArrowEdge => ({
    id: `${arrow.from.id} ${arrow.to.id}`,
    type: 'arrow',
    source: arrow.from.id,
    target: arrow.to.id,
    data: { arrow, points: layout.arrows[at]! },
    ariaLabel: `${titleOf(arrow.to)} waits for ${titleOf(arrow.from)}: ${arrow.kind}${arrow.inCycle ? ', in a cycle' : ''}`,
  }));
  return { nodes, edges };
}
