import { ArmObject, foldCase } from '../values/object.ts';
import { isArray, isObject, type Open, type Value } from '../values/value.ts';
import { counted, describe, itemsOf, openArgument, quote } from './arguments.ts';
import type { Call, FunctionFamily } from './declaration.ts';

const KEYS_SHOWN = 12;

function accessor(call: Call, index: number): string | bigint {
  const key = openArgument(call, index);
  return typeof key === 'string' || typeof key === 'bigint' ? key : call.wrongType(index, 'a string or an integer');
}

function contentsOf(container: Open): string {
  if (isArray(container)) return `an array of ${counted(container.length, 'item')}`;
  if (!isObject(container)) return describe(container);
  const keys = container.keys.slice(0, KEYS_SHOWN).map(quote).join(', ');
  return `an object with ${keys || 'no properties'}${container.size > KEYS_SHOWN ? ' and more' : ''}`;
}

/** Only the first step of `tryGet` or `tryIndexFromEnd` is forgiving. Those after it are ordinary accesses. */
export function followAccessors(call: Call, found: Value | undefined): Value {
  if (found === undefined) return null;
  if (call.count > 2 && call.isKnown(found) && call.open(found) === null) return null;
  let value = found;
  for (let index = 2; index < call.count; index++) {
    const key = accessor(call, index);
    const member = call.member(value, key);
    if (member === undefined) {
      const wanted = typeof key === 'string' ? `property ${quote(key)}` : `item ${key}`;
      const message = `There is no ${wanted} in ${contentsOf(call.open(value))}. Only the first step may be missing: wrap each optional step in its own tryGet().`;
      return call.fail('argument-value', message);
    }
    value = member;
  }
  return value;
}

function createObject(call: Call): ArmObject {
  if (call.count % 2) {
    const message = `createObject() takes keys and values in pairs, but is given ${counted(call.count, 'argument')}.`;
    call.fail('argument-count', message);
  }
  const object = new ArmObject();
  for (let index = 0; index < call.count; index += 2) {
    const key = call.string(index);
    if (object.indexOfExact(key) >= 0) call.fail('argument-value', `The key ${quote(key)} is given twice.`);
    object.add(key, call.argument(index + 1));
  }
  return object;
}

/** By character code after folding case, so `_` comes after the letters. */
function sortedEntries(object: ArmObject): [string, Value][] {
  return object
    .entries()
    .map((entry) => ({ entry, folded: foldCase(entry[0]) }))
    .sort((left, right) => (left.folded < right.folded ? -1 : Number(left.folded > right.folded)))
    .map(({ entry }) => entry);
}

function shallowMerge(call: Call): ArmObject {
  const merged = new ArmObject();
  for (const object of itemsOf(call, (item: Open) => isObject(item), 'objects')) {
    for (const [key, value] of object.entries()) {
      const at = merged.indexOf(key);
      if (at < 0) merged.add(key, value);
      else merged.values[at] = value;
    }
  }
  return merged;
}

export const OBJECTS: FunctionFamily = {
  title: 'Objects',
  functions: [
    {
      name: 'createObject',
      parameters: ['...keysAndValues'],
      description: 'An object from keys and values, given in turn.',
      body: createObject,
    },
    {
      name: 'tryGet',
      parameters: ['container', 'key', '...accessors'],
      description: 'A property or item, or null if there is none; further arguments read from what was found.',
      body: (call) => followAccessors(call, call.member(call.argument(0), accessor(call, 1))),
    },
    {
      name: 'items',
      parameters: ['object'],
      description: 'The properties of an object as an array of key and value, sorted by key.',
      body: (call) => sortedEntries(call.object(0)).map((entry) => new ArmObject(['key', 'value'], entry)),
    },
    {
      name: 'objectKeys',
      parameters: ['object'],
      description: 'The keys of an object, sorted.',
      body: (call) => sortedEntries(call.object(0)).map(([key]) => key),
    },
    {
      name: 'shallowMerge',
      parameters: ['objects'],
      description: 'Merges an array of objects; a later property replaces an earlier one whole.',
      body: shallowMerge,
    },
  ],
};
