import { plural } from '../diagnostics/wording.ts';
import type { Plain } from '../values/value.ts';
import { describe, quote } from './arguments.ts';
import type { Call } from './declaration.ts';
import { formatNumber, STANDARD_FORMAT } from './number-format.ts';
import { isNumeric } from './numbers.ts';
import { jsonText, plainText } from './printing.ts';

/** `{index,width:format}`. */
interface Placeholder {
  index: number;
  width: number;
  format: string;
}

/** A number is the position of a brace that is neither doubled nor part of a placeholder. */
type Piece = string | Placeholder | number;

const PIECE = /[^{}]+|\{\{|\}\}|\{(\d+) *(?:, *(-?\d+) *)?(?::([^{}]*))?\}|[{}]/g;
const CACHED_PATTERNS = 4096;
const CACHED_LENGTH = 512;
const parsed = new Map<string, Piece[]>();

function parse(pattern: string): Piece[] {
  let pieces = parsed.get(pattern);
  if (pieces) return pieces;
  pieces = Array.from(pattern.matchAll(PIECE), ({ 0: text, 1: index, 2: width, 3: format = '', index: at }) => {
    if (index) return { index: Number(index), width: Number(width ?? 0), format };
    if (text === '{' || text === '}') return at;
    return text === '{{' || text === '}}' ? text.charAt(0) : text;
  });
  if (parsed.size === CACHED_PATTERNS) parsed.clear();
  if (pattern.length <= CACHED_LENGTH) parsed.set(pattern, pieces);
  return pieces;
}

function formatValue(call: Call, value: Plain, format: string): string {
  if (typeof value === 'object') return value === null ? '' : jsonText(value).replaceAll('"', "'");
  if (!isNumeric(value) || (!format && typeof value === 'bigint')) return plainText(value);
  call.spend(format.length);
  const [, letter = '', precision] = STANDARD_FORMAT.exec(format) ?? [];
  if (precision && (precision.length > 9 || !'GgRr'.includes(letter))) call.reserveString(Number(precision));
  return (
    formatNumber(value, format) ??
    call.fail(
      'argument-value',
      `${quote(format)} is not a format for ${describe(value)}. C, E, F, G, N, P and pictures such as 0.00 suit any number; B, D and X only integers.`,
    )
  );
}

function fill(call: Call, { index, width, format }: Placeholder): string {
  if (index + 1 >= call.count) {
    const message = `The placeholder {${index}} has no value: they count from {0}, and the format is given ${plural(call.count - 1, 'value')}.`;
    call.fail('argument-count', message);
  }
  const text = formatValue(call, call.plain(call.argument(index + 1)), format);
  if (width === 0) return text;
  call.reserveString(Math.abs(width));
  return width < 0 ? text.padEnd(-width) : text.padStart(width);
}

/** .NET composite formatting. A value that no placeholder names is not looked at. */
export function format(call: Call): string {
  const pattern = call.string(0);
  if (pattern.length > CACHED_LENGTH) call.spend(pattern.length >> 5);
  const pieces = parse(pattern);
  if (pieces.length > 16) call.spend(pieces.length);
  let text = '';
  for (const piece of pieces) {
    if (typeof piece === 'number') {
      const brace = pattern.charAt(piece);
      const message = `The ${brace} at position ${piece} of ${quote(pattern)} is not part of a placeholder such as {0}. Write ${brace}${brace} for the brace itself.`;
      return call.fail('argument-value', message);
    }
    text += typeof piece === 'string' ? piece : fill(call, piece);
    call.reserveString(text.length);
  }
  return text;
}
