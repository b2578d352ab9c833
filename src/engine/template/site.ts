import { memberOf } from '../expression/access.ts';
import type { JsonNode } from '../json/node.ts';
import { Failure, Unknown, unmarked } from '../values/special.ts';
import { isArray, isObject, type Value } from '../values/value.ts';
import type { Frame } from './frame.ts';

/** One evaluation of one piece of the source. */
export interface Site {
  readonly node: JsonNode;
  readonly frame: Frame;
  readonly value: Value;
  /** Nothing in it is an expression, whatever it looks like. */
  readonly isData?: boolean;
  /** One for each item or member of the value, in order. Kept only when recording, and never for data. */
  readonly children?: readonly Site[];
  /** Evaluated on the way, but not a part of the value: computed keys and the counts of loops. */
  readonly extras?: readonly Site[];
  /** The node is a loop, and the children are its input, once for each iteration. */
  readonly isLoop?: boolean;
}

/** The sites of a value's items or members, where the source has a piece of its own for each. */
export function partsOfSite({ node, frame, value, isData, children }: Site): readonly Site[] | undefined {
  if (!isData || value instanceof Unknown || value instanceof Failure) return children;
  const part = (child: JsonNode | undefined, key: string | bigint): Site => ({
    node: child ?? node,
    frame,
    value: memberOf(value, key) ?? null,
    isData,
  });
  const bare = unmarked(value);
  if (isArray(bare) && node.kind === 'array') return bare.map((_, index) => part(node.items[index], BigInt(index)));
  if (!isObject(bare) || node.kind !== 'object') return undefined;
  if (node.members.length === bare.size) return bare.keys.map((key, at) => part(node.members[at]?.value, key));
  const members = new Map(node.members.map((member) => [member.name, member.value]));
  return bare.keys.map((key) => part(members.get(key), key));
}

/** The innermost site on the way to a member, and the keys that are left. */
export function siteAt(
  site: Site,
  keys: readonly (string | bigint)[],
): { site: Site; rest: readonly (string | bigint)[] } {
  const [key, ...rest] = keys;
  const bare = unmarked(site.value);
  const index = typeof key === 'string' && isObject(bare) ? bare.indexOf(key) : isArray(bare) ? Number(key) : -1;
  const part = partsOfSite(site)?.[index];
  return part ? siteAt(part, rest) : { site, rest: keys };
}
