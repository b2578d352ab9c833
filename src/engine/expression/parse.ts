import { LIMITS, LimitExceeded } from '../limits.ts';
import { TextError } from '../text-error.ts';
import { isBracketed } from '../values/measure.ts';
import { fitsInteger } from '../values/value.ts';
import type { Access, CallExpression, Expression, Literal } from './syntax.ts';

export class ExpressionSyntaxError extends TextError {}

export const isExpression = (text: string): boolean => isBracketed(text) && text.charCodeAt(1) !== 91;

/** Text that is not an expression, as Azure passes it on: `[[a]` loses a bracket, and `[[a` does not. */
export const unescapeLiteral = (text: string): string => (isBracketed(text) ? text.slice(1) : text);

export const escapeLiteral = (text: string): string => (isBracketed(text) ? `[${text}` : text);

const NAME = /[\p{L}_$][\p{L}\p{Nd}_$]*/uy;
const NUMBER = /[+-]?\d*(?:\.\d+)?/y;
const SPACE = /\p{White_Space}/u;

/** Takes a fraction of the time that Unicode classes do. */
const ASCII_NAME = /[a-zA-Z_$][\w$]*(?![\w$\x80-\uffff])/y;

function match(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

export const isName = (text: string): boolean => match(NAME, text, 0) && NAME.lastIndex === text.length;

const MISTAKES: [RegExp, string][] = [
  [/["]/, 'Strings in an expression take single quotes.'],
  [/[‘’“”]/, 'It is a curly quote, as word processors write them; use a straight single quote.'],
  [/[+*/%<>=!&|?-]/, 'Expressions have no operators; use a function such as add(), concat() or equals().'],
  [/[[]/, 'Only the whole string is in square brackets, not an expression inside it.'],
];

class Parser {
  private readonly text: string;
  /** The closing bracket. */
  private readonly end: number;
  private at = 1;

  constructor(text: string) {
    this.text = text;
    this.end = text.length - 1;
  }

  parse(): Expression {
    const expression = this.expression(1);
    if (this.peek() !== '') throw this.unexpected('the end of the expression');
    return expression;
  }

  /** The next character that is not a space, or nothing at the end. */
  private peek(): string {
    for (; this.at < this.end; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (code === 32) continue;
      const character = this.text.charAt(this.at);
      if ((code > 32 && code < 127) || !SPACE.test(character)) return character;
    }
    return '';
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  private expression(depth: number): Expression {
    if (depth > LIMITS.expressionDepth) throw new LimitExceeded('expressionDepth');
    const next = this.peek();
    if (next === "'") return this.string();
    if (next === '-' || next === '+' || (next >= '0' && next <= '9')) return this.integer();
    let target: CallExpression | Access = this.call(depth);
    for (let links = depth; ; links++) {
      if (links > LIMITS.expressionDepth) throw new LimitExceeded('expressionDepth');
      const key = this.key(depth);
      if (!key) return target;
      const access: Access = { kind: 'access', start: target.start, end: this.at, target, key, accessedBy: undefined };
      target = target.accessedBy = access;
    }
  }

  private key(depth: number): Expression | undefined {
    if (this.take('.')) {
      const value = this.name('a property name');
      return { kind: 'literal', start: this.at - value.length, end: this.at, value };
    }
    if (!this.take('[')) return undefined;
    const key = this.expression(depth + 1);
    if (!this.take(']')) throw this.unexpected('a closing ]');
    return key;
  }

  private call(depth: number): CallExpression {
    const start = this.at;
    let name = this.name('a function, a string in single quotes or an integer');
    if (this.take('.')) name += `.${this.name('the name of a function')}`;
    if (!this.take('(')) {
      const advice = /^(true|false|null)$/i.test(name)
        ? `Write ${name}().`
        : 'A function needs parentheses and text needs single quotes. To keep the whole string as text, start it with [[.';
      throw new ExpressionSyntaxError(`${name} stands alone. ${advice}`, start, start + name.length);
    }
    const args: Expression[] = [];
    if (!this.take(')')) {
      do args.push(this.expression(depth + 1));
      while (this.take(','));
      if (!this.take(')')) throw this.unexpected(`a comma or the ) that closes ${name}(`);
    }
    return { kind: 'call', start, end: this.at, name, args, builtIn: undefined, accessedBy: undefined };
  }

  private name(expected: string): string {
    this.peek();
    const { text, at: start } = this;
    const pattern = match(ASCII_NAME, text, start) ? ASCII_NAME : NAME;
    if (pattern === NAME && !match(NAME, text, start)) throw this.unexpected(expected);
    return text.slice(start, (this.at = pattern.lastIndex));
  }

  private string(): Literal {
    const { text } = this;
    const start = this.at;
    let close = text.indexOf("'", start + 1);
    let doubled = false;
    while (close >= 0 && text.charCodeAt(close + 1) === 39) {
      doubled = true;
      close = text.indexOf("'", close + 2);
    }
    if (close < 0) {
      throw new ExpressionSyntaxError(
        "This string is never closed. A quote inside one is written ''.",
        start,
        this.end,
      );
    }
    this.at = close + 1;
    const content = text.slice(start + 1, close);
    return { kind: 'literal', start, end: this.at, value: doubled ? content.replaceAll("''", "'") : content };
  }

  private integer(): Literal {
    const start = (NUMBER.lastIndex = this.at);
    NUMBER.test(this.text);
    this.at = NUMBER.lastIndex;
    const digits = this.text.slice(start, this.at);
    if (digits.includes('.')) {
      throw new ExpressionSyntaxError(`An expression has no decimal numbers. Write json('${digits}').`, start, this.at);
    }
    if (!/\d/.test(digits)) throw new ExpressionSyntaxError(`${digits} must be followed by digits.`, start);
    const value = BigInt(digits);
    if (!fitsInteger(value)) throw new ExpressionSyntaxError('This integer does not fit in 64 bits.', start, this.at);
    return { kind: 'literal', start, end: this.at, value };
  }

  private unexpected(expected: string): ExpressionSyntaxError {
    const found = this.peek();
    if (found === '') return new ExpressionSyntaxError(`The expression ends where ${expected} should be.`, this.end);
    const hint = MISTAKES.find(([pattern]) => pattern.test(found))?.[1] ?? '';
    return new ExpressionSyntaxError(`Found ${found} where ${expected} should be. ${hint}`.trim(), this.at);
  }
}

/** Parses text for which `isExpression` holds. */
export function parseExpression(text: string): Expression | ExpressionSyntaxError {
  try {
    return new Parser(text).parse();
  } catch (error) {
    if (error instanceof ExpressionSyntaxError) return error;
    throw error;
  }
}
