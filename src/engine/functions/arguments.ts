import { isArray, TYPE_PHRASES, typeOf, type Open, type Value } from '../values/value.ts';
import type { Call } from './declaration.ts';

const QUOTED_LENGTH = 80;

/** Text as it would be written in an expression, cut short for a message. */
export const quote = (text: string): string =>
  `'${text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text}'`;

/** A value as it reads in a sentence: its type, and itself when it is short. */
export function describe(value: Open): string {
  const type = TYPE_PHRASES[typeOf(value)];
  return typeof value === 'object' ? type : `${type} (${typeof value === 'string' ? quote(value) : value})`;
}

export const counted = (count: number | bigint, noun: string): string =>
  `${count} ${noun}${Number(count) === 1 ? '' : 's'}`;

export const openArgument = (call: Call, index: number): Open => call.open(call.argument(index));

/** Azure reads counts and positions as 32-bit integers, although its arithmetic has 64 bits. */
export function smallInteger(call: Call, index: number): number {
  const value = call.integer(index);
  const small = Number(value);
  if ((small | 0) === small) return small;
  return call.fail('integer-overflow', `${value} is outside -2147483648 to 2147483647, the range of a count or index.`);
}

export function sequence(call: Call, index: number): string | readonly Value[] {
  const value = openArgument(call, index);
  return typeof value === 'string' || isArray(value) ? value : call.wrongType(index, 'an array or a string');
}

/** The items of the first argument, each looked at on the outside. `kinds` names what `accepts` lets through. */
export function itemsOf<Item extends Open>(call: Call, accepts: (item: Open) => item is Item, kinds: string): Item[] {
  return call.array(0).map((value, at) => {
    const item = call.open(value);
    if (accepts(item)) return item;
    return call.fail('argument-type', `The array may hold only ${kinds}, but its item ${at} is ${describe(item)}.`);
  });
}
