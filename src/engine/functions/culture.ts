import { toLower } from './characters.ts';
import type { Call } from './declaration.ts';

let dictionary: Intl.Collator | undefined;
let caseless: Intl.Collator | undefined;

/** Dictionary order: `a` before `A` before `b`, and punctuation before digits before letters. */
export const compareText = (left: string, right: string): number =>
  (dictionary ??= new Intl.Collator('en-US')).compare(left, right);

const areAlike = (left: string, right: string): boolean =>
  (caseless ??= new Intl.Collator('en-US', { sensitivity: 'accent' })).compare(left, right) === 0;

const PLAIN_ASCII = /^[\t-\r -~]*$/;
const LETTER_WITH_ACCENTS = /\p{Cc}|[^]\p{M}*/gu;
const OTHER_WIDTH = /[\uff01-\uffef]/;
/** Stands between letters, so that no match begins or ends inside one. Being ignored, it is in none of them. */
const BOUNDARY = '\0';

const STEPS_OF_A_LETTER = 8;

/** Text as a linguistic search sees it: no case, one spelling for each letter, and no invisible characters. */
interface Folded {
  key: string;
  /** From the position of a boundary in `key` to that of the next letter in the text. None is inside a ligature. */
  offsets: Map<number, number>;
}

function foldCharacter(character: string): string {
  if (areAlike(character, '')) return '';
  const plain = character.normalize('NFKD');
  return areAlike(character, plain) && !OTHER_WIDTH.test(character) ? plain : character;
}

/** With a boundary after each letter that it stands for. */
const foldLetter = (letter: string): string =>
  toLower(letter.replace(/[^ -~]/gu, foldCharacter).normalize('NFD'))
    .replace('ς', 'σ')
    .replace(/\P{M}\p{M}*|\p{M}+/gu, `$&${BOUNDARY}`);

function fold(call: Call, text: string): Folded {
  call.spend(text.length * STEPS_OF_A_LETTER);
  const offsets = new Map<number, number>();
  const letters = new Map<string, string>();
  let key = BOUNDARY;
  for (const { 0: letter, index } of text.matchAll(LETTER_WITH_ACCENTS)) {
    let folded = letters.get(letter);
    if (folded === undefined) letters.set(letter, (folded = foldLetter(letter)));
    if (folded) offsets.set(key.length - 1, index);
    key += folded;
  }
  offsets.set(key.length - 1, text.length);
  return { key, offsets };
}

const areSimple = (text: string, part: string): boolean => PLAIN_ASCII.test(text) && PLAIN_ASCII.test(part);

export function hasAffix(call: Call, text: string, part: string, side: 'startsWith' | 'endsWith'): boolean {
  if (areSimple(text, part)) return text.toLowerCase()[side](part.toLowerCase());
  return fold(call, text).key[side](fold(call, part).key);
}

export function findText(call: Call, text: string, part: string, direction: 'indexOf' | 'lastIndexOf'): number {
  if (!part) return direction === 'indexOf' ? 0 : Math.max(0, text.length - 1);
  if (areSimple(text, part)) return text.toLowerCase()[direction](part.toLowerCase());
  const wanted = fold(call, part).key;
  if (wanted === BOUNDARY && direction === 'indexOf') return 0;
  const { key, offsets } = fold(call, text);
  const found = key[direction](wanted);
  return offsets.has(found + wanted.length - 1) ? (offsets.get(found) ?? -1) : -1;
}
