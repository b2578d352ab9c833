import type { Range } from '../../engine/index.ts';
import type { ChildAccess, IndexAccess, MemberAccess, ResourceDeclaration } from '../syntax/nodes.ts';
import { mayBeUnread } from './checks/names.ts';
import { fits } from './mismatch.ts';
import {
  INT,
  isNullable,
  itemOf,
  oneOf,
  optionsOf,
  orNull,
  STRING,
  textOf,
  UNKNOWN,
  valueOf,
  withoutNull,
  type ArrayType,
  type ObjectType,
  type Type,
} from './type.ts';
import type { Reporter, Typing } from './typing.ts';
import { didYouMean, quote, quoteAll, quoteKind, quoteStray } from './wording.ts';

const SETTINGS = ['dependsOn', 'scope', 'parent', 'params'];

function adviceOn({ deployed, scope, members }: ObjectType, name: string): string | undefined {
  if (scope?.isNamed)
    return ' With arguments it only names a scope. Declare that as an `existing` resource to read it.';
  const inner = members.get(deployed?.kind === 'module' ? 'outputs' : 'properties')?.type;
  if (!deployed || inner?.kind !== 'object' || !inner.members.has(name)) return undefined;
  return ` Did you mean ${quote(`${deployed.kind === 'module' ? 'outputs' : 'properties'}.${name}`)}?`;
}

/** `objects` are the things that the owner may be, none of which has the property. */
export function noSuchProperty({ unit, report }: Reporter, objects: ObjectType[], name: string, at: Range) {
  const first = objects[0] as ObjectType;
  if (first.deployed && SETTINGS.includes(name))
    return report(at, 'BCP077', `${quote(name)} can be set, but not read.`);
  const members = objects.flatMap((object) => [...object.members]);
  const choices = [...new Set(members.flatMap(([key, { isSpare }]) => (isSpare ? [] : key)))];
  // In a parameters file, even the keys of an object may be part of a secret.
  const shown = unit.kind === 'template' || first.name ? choices : [];
  const suggestion = didYouMean(name, shown);
  // A long list is cut short, so the names that a half-typed one may become go first.
  const likelyFirst = shown.toSorted((a, b) => Number(b.startsWith(name)) - Number(a.startsWith(name)));
  const list = shown.length > 0 ? ` It has ${quoteAll(likelyFirst)}.` : '';
  const sentence =
    first.name === 'outputs'
      ? `The module has no output ${quote(name)}.`
      : `This ${first.name ?? 'object'} has no ${quoteStray(unit, name, 'such property')}.`;
  const code = suggestion ? 'BCP083' : choices.length > 0 ? 'BCP053' : 'BCP052';
  report(at, code, sentence + (adviceOn(first, name) ?? (suggestion || list)));
}

function propertyOf(typing: Typing, owner: Type, name: string, node: MemberAccess | IndexAccess): Type {
  const options = optionsOf(withoutNull(owner));
  const objects = options.filter((option) => option.kind === 'object');
  if (objects.length < options.length) return UNKNOWN;
  const found = objects.flatMap(({ members, others }) => (members.get(name) ?? others)?.type ?? []);
  if (objects.some(({ members, others, isClosed }) => !isClosed && !others && !members.has(name))) return UNKNOWN;
  if (found.length === 0 && !node.isSafe) noSuchProperty(typing, objects, name, node.key);
  const type = oneOf(found, true);
  return node.isSafe && isNullable(owner) ? orNull(type) : type;
}

export function typeOfMember(typing: Typing, node: MemberAccess): Type {
  const owner = typing.typeOf(node.target);
  const { name } = node.key;
  const type = withoutNull(owner);
  if (!name) return UNKNOWN;
  if (type.kind === 'object' || type.kind === 'union' || type.kind === 'any')
    return propertyOf(typing, owner, name, node);
  const loop = type.kind === 'array' && type.item.kind === 'object' && type.item.deployed;
  const advice = loop
    ? ` Choose one copy of the loop first, as in ${quote(`${loop.id.name}[0].${name}`)}.`
    : name === 'length'
      ? ' Write `length(…)`.'
      : '';
  if (!node.isSafe || type.kind !== 'null')
    typing.report(node.key, 'BCP055', `Only an object has properties, and this is ${quoteKind(type)}.${advice}`);
  return UNKNOWN;
}

function itemAt(typing: Typing, array: ArrayType, node: IndexAccess): Type {
  const index = valueOf(typing.typeOf(node.key));
  if (typeof index !== 'bigint') return itemOf(array);
  const { items } = array;
  const item = index < 0 ? undefined : items?.[node.isFromEnd ? items.length - Number(index) : Number(index)];
  if (items && !item) {
    const range = node.isFromEnd ? `^1 to ^${items.length}` : `0 to ${items.length - 1}`;
    const message = items.length > 0 ? `The indexes of this array go from ${range}.` : 'This array is empty.';
    typing.report(node.key, 'BCP311', message);
  } else if (index < 0) typing.report(node.key, 'BCP339', 'An index cannot be negative. `[^1]` is the last item.');
  return items ? (item ?? UNKNOWN) : itemOf(array);
}

export function typeOfIndex(typing: Typing, node: IndexAccess): Type {
  const owner = typing.typeOf(node.target);
  const type = withoutNull(owner);
  const key = typing.typeOf(node.key);
  const refuse = (at: Range, code: string, message: string) => (typing.report(at, code, message), UNKNOWN);
  const wrongKey = (code: string, rule: string) => refuse(node.key, code, `${rule}, and this is ${quoteKind(key)}.`);
  switch (type.kind) {
    case 'array':
      return fits(key, INT) ? itemAt(typing, type, node) : wrongKey('BCP074', 'An array is indexed by an integer');
    case 'object': {
      if (node.isFromEnd)
        return refuse(node.key, 'BCP414', '`^` counts from the end of an array, and this is an object.');
      if (!fits(key, STRING)) return wrongKey('BCP075', 'An object is indexed by a string');
      const name = textOf(key);
      if (name !== undefined) return propertyOf(typing, owner, name, node);
      return type.members.size === 0 && type.others ? type.others.type : UNKNOWN;
    }
    case 'any':
      return fits(key, oneOf([INT, STRING])) ? type : wrongKey('BCP049', 'An index is an integer or a string');
    case 'union':
      return type.options.every(({ kind }) => kind === 'array') ? itemOf(type) : UNKNOWN;
    default: {
      if (node.isSafe && type.kind === 'null') return UNKNOWN;
      const advice = type.kind === 'string' ? ' For a part of a string, use `substring()`.' : '';
      return refuse(
        node.target,
        'BCP076',
        `Only arrays and objects have an index, and this is ${quoteKind(type)}.${advice}`,
      );
    }
  }
}

export function nestedResourceOf(typing: Typing, node: ChildAccess): ResourceDeclaration | undefined {
  const owner = withoutNull(typing.typeOf(node.target));
  const { name } = node.key;
  const parent = owner.kind === 'object' ? owner.deployed : undefined;
  if (parent?.kind !== 'resource') {
    if (owner.kind !== 'any' && owner.kind !== 'union')
      typing.report(node.key, 'BCP158', `\`::\` reaches into a resource, and this is ${quoteKind(owner)}.`);
    return undefined;
  }
  const nested = parent.body?.resources ?? [];
  const found = nested.find(({ id }) => id.name === name);
  if (!found && !mayBeUnread(typing.unit, name)) {
    const suggestion = didYouMean(
      name,
      nested.map(({ id }) => id.name),
    );
    typing.report(node.key, 'BCP159', `No ${quote(name)} is declared inside ${quote(parent.id.name)}.${suggestion}`);
  }
  return found;
}
