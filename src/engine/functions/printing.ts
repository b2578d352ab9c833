import { isArray, isObject, type Plain } from '../values/value.ts';
import { formatFloat } from './number-format.ts';

function jsonFloat(value: number): string {
  if (!Number.isFinite(value)) return `"${value}"`;
  const text = formatFloat(value);
  return /[.E]/.test(text) ? text : `${text}.0`;
}

const NEEDS_ESCAPE = /[^ -~]|["\\]/;
const UNLIKE_JAVASCRIPT = /[\x85\u2028\u2029\ud800-\udfff]/;

/** Half of a surrogate pair stays as it is, where JavaScript would escape it. */
function jsonString(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  if (!UNLIKE_JAVASCRIPT.test(text)) return JSON.stringify(text);
  const escaped = text.replace(/[^ -\uffff]|["\\\x85\u2028\u2029]/g, (character) =>
    character < '\x85'
      ? JSON.stringify(character).slice(1, -1)
      : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `"${escaped}"`;
}

/** JSON as Azure writes it into a string, which differs from JavaScript's in floats and line separators. */
export function jsonText(value: Plain, writeFloat = jsonFloat): string {
  if (typeof value === 'string') return jsonString(value);
  if (typeof value === 'number') return writeFloat(value);
  if (isArray(value)) return `[${value.map((item) => jsonText(item, writeFloat)).join(',')}]`;
  if (!isObject(value)) return String(value);
  return `{${value.keys.map((key, at) => `${jsonString(key)}:${jsonText(value.values[at] as Plain, writeFloat)}`).join(',')}}`;
}

/** A value on its own as text: strings have no quotes, and booleans have a capital. */
export function plainText(value: Plain): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'bigint') return `${value}`;
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return typeof value === 'number' ? formatFloat(value) : jsonText(value);
}

/** What `concat` and `join` take for text. */
export const isTextual = (value: unknown): value is string | bigint | boolean =>
  typeof value === 'string' || typeof value === 'bigint' || typeof value === 'boolean';
