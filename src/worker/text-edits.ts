import { diffArrays } from 'diff';
import type { Range } from '../engine/index.ts';

/** Replaces a range of the earlier text. */
export interface TextEdit extends Range {
  text: string;
}

/** The search for matching lines takes time in the square of this. */
const MOST_CHANGED_LINES = 300;

/** Comparing whole strings is many times quicker than comparing their characters one by one. */
const BLOCK_SIZES = [16_384, 128, 1];

/** How many characters, up to `most`, two texts share. `part` cuts a text between two distances from one of its ends. */
function shared(a: string, b: string, most: number, part: (text: string, from: number, to: number) => string): number {
  let length = 0;
  for (const size of BLOCK_SIZES) {
    while (length + size <= most && part(a, length, length + size) === part(b, length, length + size)) length += size;
  }
  return length;
}

const opensPair = (text: string, at: number) => /[\r\uD800-\uDBFF]/.test(text.charAt(at));

/** One edit that leaves alone what the texts share at either end, never splitting a surrogate pair or a CRLF. */
export function editBetween(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let start = shared(before, after, shorter, (text, from, to) => text.slice(from, to));
  if (opensPair(before, start - 1)) start--;
  let tail = shared(before, after, shorter - start, (text, from, to) =>
    text.slice(text.length - to, text.length - from),
  );
  if (tail > 0 && opensPair(before, before.length - tail - 1)) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}

export const applyEdit = (before: string, { start, end, text }: TextEdit): string =>
  before.slice(0, start) + text + before.slice(end);

/** Runs of lines, each either the same in both texts or not. */
type Run = [before: string, after: string];

function pairLines(before: string[], after: string[]): Run[] | undefined {
  if (before.length === after.length) return before.map((line, index) => [line, after[index]!]);
  return diffArrays(before, after, { maxEditLength: MOST_CHANGED_LINES })?.map(({ value, added, removed }) => {
    const text = value.join('');
    return [added ? '' : text, removed ? '' : text];
  });
}

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Edits, in order, that turn one text into another. They spare unchanged lines, so that an editor keeps its folds. */
export function editsBetween(before: string, after: string): TextEdit[] {
  if (before === after) return [];
  const whole = editBetween(before, after);
  const runs = pairLines(linesOf(before.slice(whole.start, whole.end)), linesOf(whole.text));
  if (!runs) return [whole];

  const edits: TextEdit[] = [];
  let start = whole.start;
  for (const [old, text] of runs) {
    const end = start + old.length;
    if (old !== text) {
      const last = edits.at(-1);
      if (last?.end === start) Object.assign(last, { end, text: last.text + text });
      else edits.push({ start, end, text });
    }
    start = end;
  }
  return edits.map(({ start, end, text }) => {
    const inner = editBetween(before.slice(start, end), text);
    return { start: start + inner.start, end: start + inner.end, text: inner.text };
  });
}
