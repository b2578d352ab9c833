/** Turns offsets into lines and columns, both from 1. A byte order mark takes no column. */
export class Lines {
  private readonly text: string;
  /** Of the lines found so far: a large file is read only as far as it is asked about. */
  private readonly starts: number[];
  private readonly ending = /\r\n?|\n/g;
  private isComplete = false;

  constructor(text: string) {
    this.text = text;
    this.starts = [text.charCodeAt(0) === 0xfeff ? 1 : 0];
  }

  at(offset: number): { line: number; column: number } {
    const { starts, ending } = this;
    while (!this.isComplete && ending.lastIndex <= offset) {
      if (ending.test(this.text)) starts.push(ending.lastIndex);
      else this.isComplete = true;
    }
    let low = 0;
    for (let high = starts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: Math.max(offset - (starts[low] as number), 0) + 1 };
  }
}
