import type { JsonNode } from '../../json/node.ts';
import { isUndecided, unmarked } from '../../values/special.ts';
import { isArray, isObject, type Value } from '../../values/value.ts';
import { Shape } from './shape.ts';
import { TYPE_FIELDS, isTypeName, type Types } from './types.ts';

const DECLARATION = new Shape('type', [...TYPE_FIELDS, 'defaultValue', 'value']);

/** A type, and the value that it is the type of. Undefined stands for any value. */
type Typed = [type: JsonNode, value: Value | undefined];

/** Whether a field that types do not have may be a misspelt `type`, or a misspelt holder of other types. */
const matters = (stray: JsonNode, kind: string | undefined): boolean =>
  kind === undefined || ((kind === 'object' || kind === 'array') && stray.kind !== 'string');

/** The types that a field gives to members or items: all of them, and the one for a given name or index. */
interface PartTypes {
  all(): readonly JsonNode[];
  at(key: string): JsonNode | undefined;
}

function partTypesIn(field: string | undefined, held: JsonNode): PartTypes | undefined {
  if (field === 'properties') return { all: () => held.members.map(({ value }) => value), at: (key) => held.get(key) };
  if (field === 'prefixItems') return { all: () => held.items, at: (key) => held.items[Number(key)] };
  const isForAll = (field === 'items' || field === 'additionalProperties') && held.kind === 'object';
  return isForAll ? { all: () => [held], at: () => held } : undefined;
}

/** Pairs each part of a value with its type. Where the value is not known, any of the types may be needed. */
function withParts(types: PartTypes, value: Value | undefined): Typed[] {
  const bare = value === undefined ? undefined : unmarked(value);
  if (bare === undefined || isUndecided(bare)) return types.all().map((type) => [type, undefined]);
  const parts = isObject(bare) ? bare.values : isArray(bare) ? bare : [];
  return parts.flatMap((part, at): Typed[] => {
    const type = types.at(isObject(bare) ? (bare.keys[at] as string) : String(at));
    return type ? [[type, part]] : [];
  });
}

/** The types inside a type, the one that it refers to included. Undefined if the type itself is written wrongly. */
function innerTypes([node, value]: Typed, types: Types): Typed[] | undefined {
  if (node.kind !== 'object') return undefined;
  const inner: Typed[][] = [];
  for (const { name, value: held } of node.members) {
    const field = DECLARATION.fieldNamed(name);
    if (field === undefined && matters(held, types.of(node).kind)) return undefined;
    if (held.isNull) continue;
    if (field === 'type' && !isTypeName(held.string ?? '')) return undefined;
    if (field === '$ref') inner.push([[types.targetOf(held) ?? held, value]]);
    else if (field === 'discriminator') inner.push(held.get('mapping')?.members.map((one) => [one.value, value]) ?? []);
    const partTypes = partTypesIn(field, held);
    if (partTypes) inner.push(withParts(partTypes, value));
  }
  return inner.flat();
}

/**
 * Whether a type, or one inside it, is written wrongly. It may then have been meant as a secure one. With a value, only
 * the types of what that holds are looked at, which in a large template is a small part of them.
 */
export function isDoubtful(declaration: JsonNode, types: Types, value?: Value): boolean {
  const waiting: Typed[] = [[declaration, value]];
  const seen = new Map<JsonNode, Set<Value | undefined>>();
  for (const typed of waiting) {
    const [node, held] = typed;
    const values = seen.get(node) ?? new Set();
    if (values.has(held)) continue;
    seen.set(node, values.add(held));
    const inner = innerTypes(typed, types);
    if (!inner) return true;
    for (const one of inner) waiting.push(one);
  }
  return false;
}
