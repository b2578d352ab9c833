import { writeScalar } from '../json/write.ts';
import { HOLDS_UNKNOWN, holds, measure, visitSpecial } from '../values/measure.ts';
import { Failure, Marked, SECRET, SuppliedObject, Unknown, unmarked } from '../values/special.ts';
import { isArray, isObject, type Value } from '../values/value.ts';
import { isName } from './parse.ts';
import type { Residual } from './residual.ts';
import type { Expression } from './syntax.ts';

export interface PrintOptions {
  readonly revealSecrets: boolean;
}

/** A known operand longer than this is shown as it was written. */
const LONGEST_FOLDED = 2000;
const LONGEST_PRINTED = 100_000;
export const DEEPEST_PRINTED = 300;

export const quote = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const isProperty = (key: Value): key is string => typeof key === 'string' && isName(key);

/** The inverse of parsing, without the square brackets. */
export function printExpression(expression: Expression): string {
  let text = '';
  const waiting: (Expression | string)[] = [expression];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    if (typeof next === 'string') text += next;
    else if (next.kind === 'literal') text += typeof next.value === 'string' ? quote(next.value) : next.value;
    else if (next.kind === 'call') {
      text += `${next.name}(`;
      waiting.push(')');
      for (let at = next.args.length - 1; at >= 0; at--) waiting.push(next.args[at] as Expression, at ? ', ' : '');
    } else if (next.key.kind === 'literal' && isProperty(next.key.value))
      waiting.push(`.${next.key.value}`, next.target);
    else waiting.push(']', next.key, '[', next.target);
  }
  return text;
}

function holdsKnownSecret(value: Value): boolean {
  let found = false;
  visitSpecial(value, (special) => (found ||= special instanceof Marked && (special.marks & SECRET) !== 0));
  return found;
}

/** Prints values as expressions for people to read. The export overrides what must differ for Azure to run them. */
export class ResidualPrinter {
  private readonly revealSecrets: boolean;

  constructor({ revealSecrets }: PrintOptions) {
    this.revealSecrets = revealSecrets;
  }

  print(value: Value): string {
    if (value instanceof Unknown) return this.unknown(value);
    if (value instanceof Failure) return `fail(${quote(value.message)})`;
    if (value instanceof Marked)
      return value.marks & SECRET && !this.revealSecrets ? 'secret()' : this.print(value.value);
    if (value instanceof SuppliedObject && value.expression && holds(value, HOLDS_UNKNOWN))
      return this.print(value.expression);
    if (isArray(value)) return `createArray(${value.map((item) => this.print(item)).join(', ')})`;
    if (isObject(value)) {
      return `createObject(${value
        .entries()
        .map(([key, member]) => `${quote(key)}, ${this.print(member)}`)
        .join(', ')})`;
    }
    if (typeof value === 'string') return quote(value);
    if (typeof value === 'number') return `json(${quote(writeScalar(value))})`;
    return typeof value === 'bigint' ? String(value) : `${value}()`;
  }

  /** The steps of a fold over a long list can each be twice as long as the last. */
  protected unknown({ residual, size, depth }: Unknown): string {
    const isTooLong = size > LONGEST_PRINTED || depth > DEEPEST_PRINTED;
    return isTooLong && 'source' in residual && residual.source
      ? printExpression(residual.source)
      : this.residual(residual);
  }

  protected residual(residual: Residual): string {
    switch (residual.kind) {
      case 'call':
        return `${residual.name}(${residual.args.map((arg, at) => this.operand(arg, residual.source?.args[at])).join(', ')})`;
      case 'access': {
        const target = this.operand(residual.target, residual.source?.target);
        const key = this.operand(residual.key, residual.source?.key);
        // Only a call can be followed by a dot or an index.
        const isLiteral = /^['\d-]/.test(target);
        return (
          (isLiteral ? `coalesce(${target})` : target) + (isProperty(residual.key) ? `.${residual.key}` : `[${key}]`)
        );
      }
      case 'alias':
        return this.print(residual.inlined ? residual.inner : residual.local);
      case 'loop':
        return `map(range(0, ${this.print(residual.count)}), lambda(${quote(residual.name)}, ${this.print(residual.input)}))`;
      case 'deferred':
        return this.print(residual.inner);
    }
  }

  protected operand(value: Value, source: Expression | undefined): string {
    if (!source || value instanceof Unknown) return this.print(value);
    const asWritten =
      value instanceof Failure ||
      measure(unmarked(value)).size > LONGEST_FOLDED ||
      (!this.revealSecrets && holdsKnownSecret(value));
    return asWritten ? printExpression(source) : this.print(value);
  }
}

export const printResidual = (value: Value, options: PrintOptions): string => new ResidualPrinter(options).print(value);
