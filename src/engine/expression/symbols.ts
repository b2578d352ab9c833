import { Unknown, unmarked, withMarks } from '../values/special.ts';
import { isArray, isObject, type Value } from '../values/value.ts';
import { unknownCall } from './residual.ts';

// Unicode keeps these two out of all text.
const OPEN = '\uFFFE';
const TOKEN = /\uFFFE(\d+)\uFFFF/;

/** Past this depth an unknown equals only itself, which bounds the recursion. */
const DEEPEST_COMPARED = 60;
const LONGEST_SPLICED = 4096;

export const hasToken = (symbolic: string): boolean => symbolic.includes(OPEN);

/**
 * Writes partly unknown strings as text with a token for each unknown part. Equal expressions get equal tokens, so
 * ids can be built, split and matched before the subscription or a name is known.
 */
export class Symbols {
  private readonly unknowns: Unknown[] = [];
  private readonly tokens = new Map<string | Unknown, string>();

  /** Undefined for what is neither a string nor unknown. */
  encode(value: Value): string | undefined {
    const bare = unmarked(value);
    return typeof bare === 'string' ? bare : bare instanceof Unknown ? this.encodeUnknown(bare, 0) : undefined;
  }

  decode(symbolic: string, marks = 0): Value {
    if (!hasToken(symbolic)) return withMarks(symbolic, marks);
    const parts = symbolic
      .split(TOKEN)
      .map((part, at) => (at % 2 ? (this.unknowns[Number(part)] ?? part) : part && withMarks(part, marks)))
      .filter((part) => part !== '');
    if (parts.length === 1) return parts[0] as Value;
    const joined = unknownCall('concat', parts);
    joined.symbolic = symbolic;
    return joined;
  }

  /** Declares that an unknown equals exactly those with the same key, whatever their expressions. */
  identify(unknown: Unknown, key: string | Unknown = unknown): Unknown {
    unknown.symbolic = this.token(key, unknown);
    return unknown;
  }

  private token(key: string | Unknown, unknown: Unknown): string {
    let token = this.tokens.get(key);
    if (token === undefined) this.tokens.set(key, (token = `${OPEN}${this.unknowns.push(unknown) - 1}\uFFFF`));
    return token;
  }

  private encodeUnknown(unknown: Unknown, depth: number): string {
    if (unknown.symbolic !== undefined) return unknown.symbolic;
    const { residual, identity } = unknown;
    if (identity !== undefined) return (unknown.symbolic = this.token(identity, unknown));
    if (depth > DEEPEST_COMPARED || residual.kind === 'loop') return (unknown.symbolic = this.token(unknown, unknown));
    if ('inner' in residual) return (unknown.symbolic = this.encodeUnknown(residual.inner, depth + 1));
    const [name, operands] =
      residual.kind === 'call' ? [residual.name.toLowerCase(), residual.args] : ['.', [residual.target, residual.key]];
    const spliced = this.splice(name, operands, depth + 1);
    if (spliced !== undefined && spliced.length <= LONGEST_SPLICED) return (unknown.symbolic = spliced);
    return (unknown.symbolic = this.token(name + this.key(operands, depth + 1), unknown));
  }

  /** The text of a call that only puts its arguments side by side. */
  private splice(name: string, operands: readonly Value[], depth: number): string | undefined {
    if (name !== 'concat' && name !== 'format') return undefined;
    const texts = operands.map(unmarked).map((operand) => {
      if (operand instanceof Unknown) return this.encodeUnknown(operand, depth);
      return typeof operand === 'string' || typeof operand === 'bigint' ? String(operand) : undefined;
    });
    if (texts.includes(undefined)) return undefined;
    if (name === 'concat') return texts.join('');
    const pattern = texts[0] ?? '';
    if (hasToken(pattern) || !/^(?:[^{}]|\{\d+\})*$/.test(pattern) || pattern.length > LONGEST_SPLICED)
      return undefined;
    return pattern.replace(
      /\{(\d+)\}/g,
      (_, index: string) => texts[Number(index) + 1]?.slice(0, LONGEST_SPLICED + 1) ?? '',
    );
  }

  private key(value: Value, depth: number): string {
    const bare = unmarked(value);
    if (bare instanceof Unknown) return JSON.stringify(this.encodeUnknown(bare, depth));
    if (isArray(bare)) return `(${bare.map((item) => this.key(item, depth + 1)).join()})`;
    if (isObject(bare)) return JSON.stringify(bare.keys) + this.key(bare.values, depth);
    return typeof bare === 'string'
      ? JSON.stringify(bare)
      : typeof bare === 'object' && bare
        ? bare.code
        : String(bare);
  }
}
