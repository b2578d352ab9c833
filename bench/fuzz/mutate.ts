/** A seeded source of choices, so that a finding can be made again. */
export class Chance {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }
}

const ODD_CHARACTERS = [...'\0\x01\t\r\n \u00a0\u2028\ufeffßİ😀', '\ud800', '\udc00'];
const LONGEST = 2_000_000;

/** Makes a few edits at random. Some repeat a piece thousands of times, to find deep recursion and quadratic time. */
export function mutate(text: string, words: readonly string[], chance: Chance): string {
  for (let edits = 1 + chance.below(4); edits > 0; edits--) {
    const start = chance.below(text.length + 1);
    const end = start + chance.below(chance.pick([1, 2, 8, 64]));
    const elsewhere = chance.below(text.length);
    const piece = chance.pick([
      '',
      chance.pick(words),
      chance.pick(words),
      chance.pick(ODD_CHARACTERS),
      String.fromCharCode(chance.below(256)),
      text.slice(elsewhere, elsewhere + chance.below(80)),
    ]);
    const times = chance.below(60) ? 1 : chance.pick([10, 300, 20_000]);
    text = text.slice(0, start) + piece.repeat(times) + (chance.below(40) ? text.slice(end) : '');
  }
  return text.slice(0, LONGEST);
}
