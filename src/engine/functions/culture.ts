import { toLower } from './characters.ts';

let collator: Intl.Collator | undefined;

/** Dictionary order: `a` before `A` before `b`, and punctuation before digits before letters. */
export const compareText = (left: string, right: string): number =>
  (collator ??= new Intl.Collator('en-US')).compare(left, right);

const PRINTABLE_ASCII = /^[ -~]*$/;
const LETTER_WITH_ACCENTS = /\r\n|[^]\p{M}*/gu;
const MAYBE_IGNORED = /[\p{C}\p{M}\p{Lm}]/gu;
/** Stands between letters, so that no match begins or ends inside one. Being ignored, it is in none of them. */
const BOUNDARY = '\0';

/** Text as a linguistic search sees it: no case, one spelling for each accented letter, no invisible characters. */
interface Folded {
  key: string;
  /** From the position of a boundary in `key` to that of the next letter in the text. */
  offsets: Map<number, number>;
}

function fold(text: string): Folded {
  const offsets = new Map<number, number>();
  let key = BOUNDARY;
  for (const { 0: letter, index } of text.matchAll(LETTER_WITH_ACCENTS)) {
    const visible = letter.replace(MAYBE_IGNORED, (character) => (compareText(character, '') ? character : ''));
    if (!visible) continue;
    offsets.set(key.length - 1, index);
    key += toLower(visible.normalize('NFD')).replace('ς', 'σ') + BOUNDARY;
  }
  return { key, offsets };
}

const areSimple = (text: string, part: string): boolean => PRINTABLE_ASCII.test(text) && PRINTABLE_ASCII.test(part);

export function hasAffix(text: string, part: string, side: 'startsWith' | 'endsWith'): boolean {
  return areSimple(text, part) ? text.toLowerCase()[side](part.toLowerCase()) : fold(text).key[side](fold(part).key);
}

export function findText(text: string, part: string, direction: 'indexOf' | 'lastIndexOf'): number {
  if (part && areSimple(text, part)) return text.toLowerCase()[direction](part.toLowerCase());
  const wanted = fold(part).key;
  if (wanted === BOUNDARY) return direction === 'indexOf' ? 0 : Math.max(0, text.length - 1);
  const { key, offsets } = fold(text);
  return offsets.get(key[direction](wanted)) ?? -1;
}
