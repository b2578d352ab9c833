import type { Range } from '../engine/index.ts';

/** Replaces a range of the earlier text. */
export interface TextEdit extends Range {
  text: string;
}

/** Edits, in order and apart from each other, that turn one text into another. */
export function editsBetween(before: string, after: string): TextEdit[] {
  if (before === after) return [];
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return [{ start, end: before.length - tail, text: after.slice(start, after.length - tail) }];
}
