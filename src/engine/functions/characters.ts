export const NOT_ASCII = /[^\0-\x7f]/;

/** Unlike JavaScript's white space this has U+0085 and lacks U+FEFF. */
export const WHITE_SPACE = /\p{White_Space}/u;

export function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && WHITE_SPACE.test(text.charAt(start))) start++;
  while (end > start && WHITE_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function upperCharacter(character: string): string {
  const upper = character.toUpperCase();
  if (upper.length === character.length) return character === 'ı' ? character : upper;
  // A Greek letter with an iota below has a one-character capital 8 or 9 places on, which JavaScript passes over.
  const code = character.charCodeAt(0);
  const capitals = code >> 8 === 0x1f ? [code + 8, code + 9].map((near) => String.fromCharCode(near)) : [];
  return capitals.find((capital) => capital.toLowerCase() === character) ?? character;
}

const lowerCharacter = (character: string): string => (character === 'İ' ? character : character.toLowerCase());

/** Azure changes case one character at a time, so length and neighbours play no part: `ß` stays, `Σ` is always `σ`. */
export const toUpper = (text: string): string =>
  NOT_ASCII.test(text) ? Array.from(text, upperCharacter).join('') : text.toUpperCase();

export const toLower = (text: string): string =>
  NOT_ASCII.test(text) ? Array.from(text, lowerCharacter).join('') : text.toLowerCase();
