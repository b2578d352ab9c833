import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdit, editBetween, editsBetween } from './text-edits.ts';

const apply = (text, edits) => edits.reduceRight(applyEdit, text);
const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\n', '😀', '😁', '🈀'), maxLength: 40 });

test('the edits turn the one text into the other, and split no character', () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      const edits = editsBetween(before, after);
      expect(apply(before, edits)).toBe(after);
      for (const edit of edits) expect((edit.text + before.slice(edit.start, edit.end)).isWellFormed()).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a change anywhere in a long text is found to the character', () => {
  const long = 'a'.repeat(40_000);
  for (const start of [0, 127, 128, 16_383, 16_384, 23_615, 23_616, 39_999]) {
    const edit = { start, end: start + 1, text: 'bc' };
    expect(editBetween(long, applyEdit(long, edit))).toEqual(edit);
  }
});

test('lines between two changes are left alone', () => {
  expect(editsBetween('a1\nsame\nb1\n', 'a2\nsame\nb2\n')).toEqual([
    { start: 1, end: 2, text: '2' },
    { start: 9, end: 10, text: '2' },
  ]);
  expect(editsBetween('a\nsame\nb\n', 'new\na\nsame\nc\n')).toEqual([
    { start: 0, end: 0, text: 'new\n' },
    { start: 7, end: 8, text: 'c' },
  ]);
});

test('texts with little in common are replaced in one edit', () => {
  const lines = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}${index}\n`).join('');
  const edits = editsBetween(lines('a', 5000), lines('b', 6000));
  expect(edits).toHaveLength(1);
  expect(apply(lines('a', 5000), edits)).toBe(lines('b', 6000));
});

test('an edit does not end between the two characters of a line break', () => {
  expect(editBetween('a\r\nb', 'a\r\r\nb')).toMatchObject({ start: 1 });
});
