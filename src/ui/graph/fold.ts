import type { DeploymentItem } from '../../engine/index.ts';
import { identitiesOf } from '../items/identities.ts';

/** A resource, a module, or a whole loop that is collapsed. */
export interface Box {
  id: string;
  /** Of a collapsed loop, the first iteration. */
  item: DeploymentItem;
  parent?: Box;
  /** The first and last round of deployment, from 0, within its module. */
  order: number;
  lastOrder: number;
  /** `first` is the box that stays when the loop is collapsed. */
  loop?: { fold: string; first: string; size: number; open: boolean };
  module?: { fold: string; size: number; open: boolean };
  /** It is in a cycle, or hides one. */
  inCycle: boolean;
}

/** `to` waits for `from`. */
export interface Arrow {
  from: Box;
  to: Box;
  kind: 'explicit' | 'implicit';
  reason: string;
  inCycle: boolean;
}

export interface Folded {
  /** In order of deployment, each module followed by what it holds. */
  boxes: Box[];
  arrows: Arrow[];
}

/** Loops and modules start open, outermost first, while the whole stays within this many boxes. */
const OPENING_BOXES = 30;

const OPENING_ITERATIONS = 5;

/** The items of each module, with the iterations of a loop in one run. */
function runsByParent(items: readonly DeploymentItem[], withSkipped: boolean) {
  const runs = new Map<number | undefined, DeploymentItem[][]>();
  for (const item of items) {
    const own = runs.get(item.parent) ?? [];
    runs.set(item.parent, own);
    const last = own.at(-1)?.at(-1)?.loop;
    if (last && last.name === item.loop?.name && last.index < item.loop.index) own.at(-1)!.push(item);
    else own.push([item]);
  }
  const isDrawn = ({ state }: DeploymentItem) => withSkipped || state !== 'skipped';
  return (parent: number | undefined) =>
    (runs.get(parent) ?? []).map((run) => run.filter(isDrawn)).filter((run) => run.length > 0);
}

function arrowsBetween(boxOf: Map<number, Box>, items: readonly DeploymentItem[]): Arrow[] {
  const arrows: Arrow[] = [];
  const drawn = new Map<Box, Map<Box, Arrow>>();
  for (const [key, to] of boxOf) {
    const own = drawn.get(to) ?? new Map<Box, Arrow>();
    drawn.set(to, own);
    for (const { key: awaited, kind, reason, inCycle } of items[key]!.dependsOn) {
      const from = boxOf.get(awaited);
      if (!from || (from === to && !inCycle)) continue;
      const arrow = own.get(from);
      if (!arrow) own.set(from, arrows[arrows.push({ from, to, kind, reason, inCycle }) - 1]!);
      else if (inCycle || (kind === 'explicit' && !arrow.inCycle)) Object.assign(arrow, { kind, reason, inCycle });
    }
  }
  return arrows;
}

/** What is drawn of a deployment. `choices` says which folds the user opened or closed. */
export function fold(
  items: readonly DeploymentItem[],
  choices: ReadonlyMap<string, boolean>,
  withSkipped: boolean,
): Folded {
  const identities = identitiesOf(items);
  const runsOf = runsByParent(items, withSkipped);
  const hidesCycle = new Set<number | undefined>();
  const isInCycle = ({ dependsOn }: DeploymentItem) => dependsOn.some(({ inCycle }) => inCycle);
  for (const item of items.toReversed()) if (isInCycle(item) || hidesCycle.has(item.key)) hidesCycle.add(item.parent);

  // What opens by itself takes no account of the user's choices, so that one click changes one fold.
  let room = OPENING_BOXES - runsOf(undefined).length;
  const opensItself = new Set<string>();
  const loopFold = (run: DeploymentItem[]) => `loop ${identities[run[0]!.key]}`;
  const fits = (name: string, added: number) => added <= room && ((room -= added), opensItself.add(name));
  // Of a large deployment, an overview of the outermost modules says more than the inside of the first few.
  const isSmall = items.length <= OPENING_BOXES;
  const queue = runsOf(undefined);
  for (const run of queue) {
    if (run.length > OPENING_ITERATIONS || !fits(loopFold(run), run.length - 1)) continue;
    for (const { key } of run) if (fits(identities[key]!, runsOf(key).length) && isSmall) queue.push(...runsOf(key));
  }
  const isOpen = (name: string) => choices.get(name) ?? opensItself.has(name);

  const boxOf = new Map<number, Box>();
  function boxesOfRun(run: DeploymentItem[], parent: Box | undefined): Box[] {
    const name = loopFold(run);
    const first = identities[run[0]!.key]!;
    const loop = run.length > 1 ? { fold: name, first, size: run.length, open: isOpen(name) } : undefined;
    return (loop?.open ? run.map((item) => [item]) : [run]).map((members) => {
      const item = members[0]!;
      const id = identities[item.key]!;
      const size = members.length === 1 ? runsOf(item.key).reduce((sum, inner) => sum + inner.length, 0) : 0;
      const module = size ? { fold: id, size, open: isOpen(id) } : undefined;
      const orders = members.map(({ order }) => order);
      const inCycle = members.some((member) => isInCycle(member) || (!module?.open && hidesCycle.has(member.key)));
      const box = {
        id,
        item,
        parent,
        order: Math.min(...orders),
        lastOrder: Math.max(...orders),
        loop,
        module,
        inCycle,
      };
      for (const { key } of members) boxOf.set(key, box);
      return box;
    });
  }
  const boxesIn = (parent: Box | undefined): Box[] =>
    runsOf(parent?.item.key)
      .flatMap((run) => boxesOfRun(run, parent))
      .sort((a, b) => a.order - b.order)
      .flatMap((box) => (box.module?.open ? [box, ...boxesIn(box)] : box));

  const boxes = boxesIn(undefined);
  return { boxes, arrows: arrowsBetween(boxOf, items) };
}
