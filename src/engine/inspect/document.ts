import type { ResultMark } from '../api/evaluation.ts';
import type { Range } from '../api/location.ts';
import { printResidual } from '../expression/print.ts';
import { quoted, writeScalar } from '../json/write.ts';
import type { Run } from '../template/run.ts';
import { partsOfSite } from '../template/site.ts';
import { ArmObject } from '../values/object.ts';
import { MASK } from '../values/show.ts';
import { Failure, Marked, SECRET, Unknown, provenanceOf } from '../values/special.ts';
import { isArray, type Value } from '../values/value.ts';
import type { Part } from './outline.ts';

/** A part and where it is shown. One that is not shown has the range of the nearest part that is. */
export interface Placed extends Range {
  readonly part: Part;
  /** Where its key starts, so that a click on the key finds it too. */
  readonly from: number;
  readonly isShown: boolean;
}

/** Past this length an array or object is left out, so that values which are shown many times cannot exhaust memory. */
const LONGEST_TEXT = 12 * 1024 * 1024;

/** The evaluated template as text, with the place of every part and of every value that is not plain. */
export class ResultDocument {
  text = '';
  /** Outer parts come before inner ones. */
  readonly placed: Placed[] = [];
  private readonly marks: (Range & { value: Marked | Unknown | Failure | 'skipped' })[] = [];
  private readonly run: Run;

  constructor(run: Run, outline: Part | undefined) {
    this.run = run;
    if (outline) this.part(outline, '\n', 0);
    for (const call of run.calls) this.unshown(call, { start: 0, end: 0 });
  }

  marksIn({ start, end }: Range): ResultMark[] {
    return this.marks
      .filter((mark) => mark.start <= end && mark.end >= start)
      .map(({ start, end, value }): ResultMark => {
        if (value instanceof Unknown) return { start, end, kind: 'unknown', note: value.reason };
        if (value instanceof Failure) return { start, end, kind: 'error', note: value.message };
        return { start, end, kind: value === 'skipped' ? value : (provenanceOf(value.marks)[0] ?? 'predicted') };
      });
  }

  /** The innermost part that is shown at an offset. */
  at(offset: number): Placed | undefined {
    return this.placed.findLast(({ from, end, isShown }) => isShown && from <= offset && offset <= end);
  }

  private part(part: Part, margin: string, from: number): void {
    const placed = { part, from, start: this.text.length, end: 0, isShown: true };
    this.placed.push(placed);
    const parts = this.text.length < LONGEST_TEXT ? partsOfSite(part) : undefined;
    const isUsed = this.value(part.value, parts, margin);
    placed.end = this.text.length;
    if (part.isSkipped) this.marks.push({ start: placed.start, end: placed.end, value: 'skipped' });
    if (!isUsed && !part.isData) for (const child of parts ?? []) this.unshown(child, placed);
    if (part.extras) for (const extra of part.extras) this.unshown(extra, placed);
  }

  private unshown(part: Part, range: Range): void {
    this.placed.push({ part, from: range.start, start: range.start, end: range.end, isShown: false });
    for (const child of [...(part.children ?? []), ...(part.extras ?? [])]) this.unshown(child, range);
  }

  /** Gives whether the parts were written as the value's own. */
  private value(value: Value, parts: readonly Part[] | undefined, margin: string): boolean {
    if (typeof value === 'string')
      this.text += quoted(value.length > 1000 && this.text.length > LONGEST_TEXT ? '…' : value);
    else if (value === null || typeof value !== 'object') this.text += writeScalar(value);
    else if (value instanceof ArmObject) return this.container('{', value.keys, value.values, parts, '}', margin);
    else if (isArray(value)) return this.container('[', undefined, value, parts, ']', margin);
    else return this.special(value, parts, margin);
    return false;
  }

  private special(value: Marked | Unknown | Failure, parts: readonly Part[] | undefined, margin: string): boolean {
    const mark = { start: this.text.length, end: 0, value };
    this.marks.push(mark);
    let isUsed = false;
    if (value instanceof Unknown) this.text += quoted(`[${printResidual(value, this.run)}]`);
    else if (value instanceof Failure) this.text += `"(error: ${value.code})"`;
    else if (value.marks & SECRET && !this.run.revealSecrets) this.text += `"${MASK}"`;
    else isUsed = this.value(value.value, parts, margin);
    mark.end = this.text.length;
    return isUsed;
  }

  private container(
    open: string,
    keys: readonly string[] | undefined,
    values: readonly Value[],
    given: readonly Part[] | undefined,
    close: string,
    margin: string,
  ): boolean {
    if (values.length === 0 || this.text.length > LONGEST_TEXT) {
      this.text += values.length ? `${open} /* too much to show */ ${close}` : open + close;
      return false;
    }
    const parts = given?.length === values.length ? given : undefined;
    const inner = `${margin}  `;
    for (let at = 0; at < values.length; at++) {
      const part = parts?.[at];
      const value = values[at] as Value;
      this.text += (at ? ',' : open) + inner;
      const from = this.text.length;
      if (part?.comment) this.text += `// ${part.comment.replace(/\s/g, ' ')}${inner}`;
      if (keys) this.text += `${quoted(keys[at] as string)}: `;
      // A type may have marked parts of the value as secret since its parts were recorded.
      if (part) this.part(part.value === value ? part : { ...part, value }, inner, from);
      else this.value(value, undefined, inner);
    }
    this.text += margin + close;
    return parts !== undefined;
  }
}
