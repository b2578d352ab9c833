import { expect, test } from 'vitest';
import { PAGE_SIZE, rowsOf } from './rows.ts';

const step = (path, children?) => ({ path, text: '', hasChildren: true, children });
const untouched = { opened: {}, listed: {} };
const keys = (rows) => rows.map(({ key }) => key);

test('steps start as the engine opened them, until the user opens or closes one', () => {
  const root = step([], [step([0], [step([0, 0])]), step([1])]);
  const fetched = (key) => (key === '1' ? [step([1, 0])] : undefined);
  expect(keys(rowsOf(root, [], untouched, fetched))).toEqual(['', '0', '0.0', '1']);
  expect(keys(rowsOf(root, [], { opened: { 0: false, 1: true }, listed: {} }, fetched))).toEqual(['', '0', '1', '1.0']);
});

test('a long list of calls is cut short, but never before the failing one', () => {
  const root = step(
    [],
    Array.from({ length: 1000 }, (_, index) => step([index])),
  );
  const rows = rowsOf(root, [700, 2], untouched, () => undefined);
  expect(keys(rows.slice(-3))).toEqual([String(PAGE_SIZE - 1), '700', '+']);
  expect(rows.at(-1).more).toBe(1000 - PAGE_SIZE - 1);
});
