import { readJson, type JsonNode } from '../json/node.ts';
import { JsonSyntaxError } from '../json/scan.ts';
import { ArmObject } from '../values/object.ts';
import type { Plain } from '../values/value.ts';
import { excerpt } from './arguments.ts';
import type { Call } from './declaration.ts';

/** Unlike in a file, a repeated key takes its last position, and an integer past 64 bits keeps its digits. */
function valueOf(node: JsonNode): Plain {
  if (node.kind === 'array') return node.items.map(valueOf);
  if (node.kind !== 'object') return /^-?[1-9]\d{18,378}$/.test(node.source) ? BigInt(node.source) : node.toValue();
  const members = new Map<string, Plain>();
  for (const { name, value } of node.members) {
    members.delete(name);
    members.set(name, valueOf(value));
  }
  return new ArmObject([...members.keys()], [...members.values()]);
}

export function fromJson(text: string, call: Call): Plain {
  call.spend(text.length >> 4);
  try {
    return valueOf(readJson(text, '', 'string').root);
  } catch (fault) {
    if (!(fault instanceof JsonSyntaxError)) throw fault;
    return call.fail('argument-value', `${excerpt(text)} is not JSON at position ${fault.start}. ${fault.message}`);
  }
}
