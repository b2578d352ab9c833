import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from './layout.ts';

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const holds = (a, b) => a.x <= b.x && a.y <= b.y && a.x + a.width >= b.x + b.width && a.y + a.height >= b.y + b.height;

/** Any nesting, with arrows in any direction between boxes of one module. */
const plans = fc
  .tuple(
    fc.array(fc.tuple(fc.nat(3), fc.nat(4)), { minLength: 1, maxLength: 14, size: 'max' }),
    fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 40, size: 'max' }),
  )
  .map(([seeds, pairs]) => {
    const boxes = seeds.map(([parent, order], at) => ({
      parent: parent && parent <= at ? parent - 1 : undefined,
      order,
    }));
    const arrows = pairs.map(([from, to]) => ({ from: from % boxes.length, to: to % boxes.length }));
    return { boxes, arrows: arrows.filter(({ from, to }) => boxes[from].parent === boxes[to].parent) };
  });

test('boxes lie inside their module, clear of each other, and to the right of earlier rounds that they wait for', () => {
  const isSound = (plan) => {
    const { boxes, arrows, ...whole } = layOut(plan);
    plan.boxes.forEach(({ parent }, at) => {
      expect(holds(boxes[parent] ?? { x: 0, y: 0, ...whole }, boxes[at])).toBe(true);
      const siblings = boxes.filter((_, other) => other < at && plan.boxes[other].parent === parent);
      expect(siblings.some((sibling) => overlap(sibling, boxes[at]))).toBe(false);
    });
    plan.arrows.forEach(({ from, to }, at) => {
      if (plan.boxes[from].order < plan.boxes[to].order) expect(boxes[from].x).toBeLessThan(boxes[to].x);
      expect(arrows[at].every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
    });
  };
  fc.assert(fc.property(plans, isSound), { seed: 5, numRuns: 80 });
});

test('a chain of 800 is laid out from left to right', () => {
  const boxes = Array.from({ length: 800 }, (_, order) => ({ order }));
  const placed = layOut({ boxes, arrows: boxes.slice(1).map((_, from) => ({ from, to: from + 1 })) }).boxes;
  expect(placed.slice(1).every(({ x }, at) => x > placed[at].x)).toBe(true);
});
