import { printResidual, type PrintOptions } from '../expression/print.ts';
import { writeScalar } from '../json/write.ts';
import { Failure, Marked, SECRET, Unknown } from './special.ts';
import { isArray, isObject, type Value } from './value.ts';

export const MASK = '••••••';

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** A value for people to read, in about `length` characters. With an `indent` it takes several lines. */
export function show(value: Value, options: PrintOptions, length = 120, indent = ''): string {
  let text = '';
  const write = (part: Value, margin: string): void => {
    if (part instanceof Marked) {
      if (part.marks & SECRET && !options.revealSecrets) text += MASK;
      else write(part.value, margin);
    } else if (part instanceof Unknown) text += `[${printResidual(part, options)}]`;
    else if (part instanceof Failure) text += `(error: ${part.code})`;
    else if (isArray(part)) writeAll('[', part, undefined, ']', margin);
    else if (isObject(part)) writeAll('{', part.values, part.keys, '}', margin);
    else text += writeScalar(typeof part === 'string' ? part.slice(0, length) : part);
  };
  const writeAll = (
    open: string,
    parts: readonly Value[],
    keys: string[] | undefined,
    close: string,
    margin: string,
  ) => {
    text += open;
    for (let at = 0; at < parts.length && text.length <= length; at++) {
      text += (at ? ',' : '') + (indent ? `\n${margin}${indent}` : at ? ' ' : '');
      if (keys) text += `${JSON.stringify(keys[at])}: `;
      write(parts[at] as Value, margin + indent);
    }
    text += (indent && parts.length ? `\n${margin}` : '') + close;
  };
  write(value, '');
  return shorten(text, length);
}
