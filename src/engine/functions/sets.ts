import { ArmObject, foldCase } from '../values/object.ts';
import { isArray, isObject, type Value } from '../values/value.ts';
import { describe, openArgument, quote } from './arguments.ts';
import { concatArrays } from './collections.ts';
import type { Call, FunctionFamily } from './declaration.ts';
import { areEqual } from './equality.ts';
import { jsonText } from './printing.ts';

/** Floats differ from every string and integer, and zero has no sign. */
const floatIdentity = (value: number): string => `~${value}`;

/** Two items are the same when they are written alike, so here, unlike in `equals`, the order of keys counts. */
const identity = (call: Call, item: Value): string => jsonText(call.plain(item), floatIdentity);

function distinct(call: Call, items: readonly Value[]): readonly Value[] {
  if (items.length < 2) return items;
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(identity(call, item)).size);
}

function mergeMember(call: Call, earlier: Value, later: Value, path: string): Value {
  const right = call.open(later);
  if (right === null) return earlier;
  if (!isObject(right) && !call.isKnown(earlier)) return later;
  const left = call.open(earlier);
  if (left === null) return later;
  if (isObject(left) && isObject(right)) return merge(call, left, right, `${path}.`);
  if (isArray(left) ? isArray(right) : typeof left !== 'object' && typeof right !== 'object') return later;
  const message = `union() cannot merge ${describe(left)} with ${describe(right)} at ${quote(path)}. shallowMerge() replaces a property whatever its type.`;
  return call.fail('argument-type', message);
}

/** A key keeps its position and takes its later spelling. Of earlier keys that differ in case alone, the last stays. */
function merge(call: Call, left: ArmObject, right: ArmObject, path: string): ArmObject {
  if (right.size === 0) return left;
  const keys = left.keys.slice();
  const values = left.values.slice();
  const folded = keys.map(foldCase);
  const positions = new Map<string, number>();
  folded.forEach((name, at) => positions.set(name, at));
  const hasTwins = positions.size < keys.length;
  right.keys.forEach((key, from) => {
    const name = foldCase(key);
    const at = positions.get(name) ?? keys.length;
    const value = right.values[from] as Value;
    values[at] = at < keys.length ? mergeMember(call, values[at] as Value, value, path + key) : value;
    keys[at] = key;
    positions.set(name, at);
  });
  if (!hasTwins) return new ArmObject(keys, values);
  const stays = (_: unknown, at: number) => {
    const name = folded[at];
    return name === undefined || positions.get(name) === at || right.indexOf(name) < 0;
  };
  return new ArmObject(keys.filter(stays), values.filter(stays));
}

/** The first argument decides which kind all must be. */
function combine(
  call: Call,
  ofArrays: (arrays: (readonly Value[])[]) => Value,
  ofObjects: (left: ArmObject, right: ArmObject) => ArmObject,
): Value {
  const first = openArgument(call, 0);
  if (isArray(first)) return ofArrays(call.all().map((_, index) => call.array(index)));
  if (!isObject(first)) return call.wrongType(0, 'an array or an object');
  let result = first;
  for (let index = 1; index < call.count; index++) result = ofObjects(result, call.object(index));
  return result;
}

function commonItems(call: Call, left: readonly Value[], right: readonly Value[]): Value[] {
  if (left.length === 0 || right.length === 0) return [];
  const remaining = new Set(right.map((item) => identity(call, item)));
  return left.filter((item) => remaining.delete(identity(call, item)));
}

function commonMembers(call: Call, left: ArmObject, right: ArmObject): ArmObject {
  return ArmObject.from(
    left.entries().filter(([key, value]) => {
      const other = right.values[right.indexOfExact(key)];
      return other !== undefined && areEqual(call, value, other);
    }),
  );
}

export const SETS: FunctionFamily = {
  title: 'Sets',
  functions: [
    {
      name: 'union',
      parameters: ['first', 'second', '...more'],
      description:
        'The distinct items of several arrays, or a deep merge of objects in which later values win unless null.',
      body: (call) =>
        combine(
          call,
          (arrays) => distinct(call, concatArrays(call, arrays)),
          (left, right) => merge(call, left, right, ''),
        ),
    },
    {
      name: 'intersection',
      parameters: ['first', 'second', '...more'],
      description:
        'The items that several arrays share, or the properties that several objects share with equal values.',
      body: (call) =>
        combine(
          call,
          (arrays) => arrays.reduce((left, right) => commonItems(call, left, right)),
          (left, right) => commonMembers(call, left, right),
        ),
    },
    {
      name: 'distinct',
      parameters: ['array'],
      description: 'An array without its repeated items.',
      body: (call) => distinct(call, call.array(0)),
    },
  ],
};
