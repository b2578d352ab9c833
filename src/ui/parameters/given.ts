import { JsonSyntaxError, LimitExceeded, readJson, writeJson, type JsonNode } from '../../engine/index.ts';
import { sourceOf } from './file.ts';

/** What the parameters file says of one parameter. */
export interface Given {
  /** As written. Absent where the entry gives no value. */
  json?: string;
  /** Without spaces or comments, as the allowed values are. */
  compact?: string;
  string?: string;
  /** The compact JSON of each item of an array. */
  items?: string[];
  /** Where the value comes from when it is not written out. */
  elsewhere?: string;
}

const compactOf = (node: JsonNode) => writeJson(node.toValue());

export function givenBy(entry: JsonNode): Given {
  const [value, reference, expression] = ['value', 'reference', 'expression'].map((field) => entry.get(field));
  if (reference && !reference.isNull) {
    const vault = reference.get('keyVault')?.get('id')?.string?.split('/').at(-1);
    return { elsewhere: `Key Vault secret ${reference.get('secretName')?.string ?? ''}${vault ? ` of ${vault}` : ''}` };
  }
  if (expression) return { elsewhere: 'An expression in the parameters file' };
  if (!value || value.isNull || value.get('$secret')?.string === 'removed') return {};
  const items = value.kind === 'array' ? value.items.map(compactOf) : undefined;
  return { json: sourceOf(value), compact: compactOf(value), string: value.string, items };
}

/** The JSON that typed text stands for, or why it stands for none. Blank text, but for a string, is no value. */
export function jsonOfTyped(text: string, type: string): { json?: string; fault?: string } {
  if (type === 'string') return { json: JSON.stringify(text) };
  if (!text.trim()) return {};
  if (type === 'int')
    return /^\s*[+-]?\d+\s*$/.test(text) ? { json: String(BigInt(text)) } : { fault: 'Type a whole number.' };
  try {
    const { root, rest } = readJson(text);
    return rest === text.length ? { json: root.source } : { fault: 'More text follows the value.' };
  } catch (error) {
    if (error instanceof JsonSyntaxError || error instanceof LimitExceeded) return { fault: error.message };
    throw error;
  }
}
