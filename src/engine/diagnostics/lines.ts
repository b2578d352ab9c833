/** Turns offsets into lines and columns, both from 1. A byte order mark takes no column. */
export class Lines {
  private readonly starts: number[];

  constructor(text: string) {
    this.starts = [text.charCodeAt(0) === 0xfeff ? 1 : 0];
    for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) this.starts.push(index + ending.length);
  }

  at(offset: number): { line: number; column: number } {
    let low = 0;
    for (let high = this.starts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: Math.max(offset - (this.starts[low] as number), 0) + 1 };
  }
}
