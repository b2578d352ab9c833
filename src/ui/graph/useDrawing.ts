import { useMemo } from 'react';
import type { DeploymentItem } from '../../engine/index.ts';
import { useWorkerAnswer } from '../items/useWorkerAnswer.ts';
import { fold, type Arrow, type Folded } from './fold.ts';
import type { Layout, Plan } from './geometry.ts';

/** More than this could be neither read nor moved smoothly. */
const MOST_ARROWS = 1000;

export interface Drawing extends Folded {
  /** The arrows that `layout` has a route for. */
  drawn: Arrow[];
  layout: Layout;
}

const startWorker = () => new Worker(new URL('./layout.worker.ts', import.meta.url), { type: 'module' });

const subjects = new WeakMap<Plan, Omit<Drawing, 'layout'>>();

function planOf({ boxes, arrows }: Folded): Plan {
  const drawn = arrows.toSorted((a, b) => Number(b.inCycle) - Number(a.inCycle)).slice(0, MOST_ARROWS);
  const indexes = new Map(boxes.map((box, at) => [box, at]));
  const plan = {
    boxes: boxes.map(({ parent, order }) => ({ parent: parent && indexes.get(parent), order })),
    arrows: drawn.map(({ from, to }) => ({ from: indexes.get(from)!, to: indexes.get(to)! })),
  };
  subjects.set(plan, { boxes, arrows, drawn });
  return plan;
}

/** The last drawing that was laid out, which happens off the main thread. */
export function useDrawing(
  items: readonly DeploymentItem[],
  choices: ReadonlyMap<string, boolean>,
  withSkipped: boolean,
) {
  const plan = useMemo(() => planOf(fold(items, choices, withSkipped)), [items, choices, withSkipped]);
  const answer = useWorkerAnswer<Plan, Layout>(startWorker, plan);
  const drawing = useMemo(
    (): Drawing | undefined => answer && { ...subjects.get(answer.input)!, layout: answer.output },
    [answer],
  );
  return { drawing, busy: answer?.input !== plan };
}
