import type { PropertyChange } from '../../azure/index.ts';
import { readJson, type JsonNode } from '../../engine/index.ts';
import { propertyChanges, textOf } from './properties.ts';

export interface Difference {
  type: 'Create' | 'Delete' | 'Modify';
  name: string;
  id?: string;
  /** Where it is in the later report, in the form that `Evaluation.find` takes. */
  reportPath?: string;
  properties: PropertyChange[];
}

export interface Comparison {
  resources: Difference[];
  unchanged: number;
  outputs: PropertyChange[];
  errors: { before: number; after: number };
}

interface Entry {
  node: JsonNode;
  reportPath?: string;
  type: string;
  name: string;
  id?: string;
  /** False when the id is unknown, secret or failed. */
  hasId: boolean;
  hasName: boolean;
}

const plain = (node: JsonNode | undefined) => node && (node.string ?? textOf(node));

function entriesOf(report: JsonNode): Entry[] {
  const entry = (node: JsonNode, reportPath?: string): Entry => {
    const [id, name] = [node.get('id'), node.get('name') ?? node.get('symbolicName')];
    return {
      node,
      reportPath,
      type: plain(node.get('type')) ?? '',
      name: plain(name) ?? '',
      id: plain(id),
      hasId: id?.kind === 'string',
      hasName: name?.kind === 'string',
    };
  };
  return [
    ...(report.get('resources')?.items ?? []).map((node, index) => entry(node, `resources[${index}]`)),
    ...(report.get('extensionResources')?.items ?? []).map((node) => entry(node)),
  ];
}

interface Rule {
  key: (entry: Entry) => string | undefined;
  allows?: (before: Entry, after: Entry) => boolean;
}

/** Ways to tell that two entries are one resource, the surest first. Two known ids that differ are never one. */
const RULES: Rule[] = [
  // First, so that of one id deployed twice it is the changed deployment that is reported.
  { key: ({ node }) => node.source },
  { key: ({ type, name, id }) => `${type} ${name} ${id}`.toLowerCase() },
  { key: ({ id, hasId }) => (hasId ? id?.toLowerCase() : undefined) },
  { key: ({ type, name }) => `${type} ${name}`.toLowerCase(), allows: (a, b) => !a.hasId || !b.hasId },
  { key: ({ type }) => type.toLowerCase(), allows: (a, b) => !a.hasName || !b.hasName },
];

/** Pairs in order of appearance, and takes what it pairs out of `left`. */
function match(left: Set<Entry>, later: readonly Entry[]): Map<Entry, Entry> {
  const pairs = new Map<Entry, Entry>();
  for (const { key, allows = () => true } of RULES) {
    const candidates = new Map<string | undefined, Entry[]>();
    for (const entry of left) {
      const name = key(entry);
      if (name !== undefined && !candidates.get(name)?.push(entry)) candidates.set(name, [entry]);
    }
    for (const after of later) {
      const alike = (!pairs.has(after) && candidates.get(key(after))) || [];
      const at = alike.findIndex((before) => allows(before, after));
      if (at < 0) continue;
      pairs.set(after, alike[at]!);
      left.delete(alike[at]!);
      alike.splice(at, 1);
    }
  }
  return pairs;
}

/** What the heading of an added or removed resource already says. */
const IDENTITY = ['id', 'type', 'name'];

function differenceOf(before: Entry | undefined, after: Entry | undefined): Difference {
  const { type, name, id } = (after ?? before)!;
  const properties = propertyChanges(before?.node, after?.node);
  return {
    type: !before ? 'Create' : !after ? 'Delete' : 'Modify',
    name: `${type.replace(/^Microsoft\./i, '')} ${name}`,
    id,
    reportPath: after?.reportPath,
    properties: before && after ? properties : properties.filter(({ path }) => !IDENTITY.includes(path)),
  };
}

const errorsIn = (report: JsonNode) =>
  report.get('diagnostics')?.items.filter((item) => item.get('severity')?.string === 'error').length ?? 0;

/** How the second report differs from the first: removed resources, then added ones, then changed ones. */
export function compareReports(beforeText: string, afterText: string): Comparison {
  const [before, after] = [readJson(beforeText).root, readJson(afterText).root];
  const removed = new Set(entriesOf(before));
  const later = entriesOf(after);
  const pairs = match(removed, later);
  const changed = later
    .filter((entry) => pairs.has(entry) && pairs.get(entry)?.node.source !== entry.node.source)
    .map((entry) => differenceOf(pairs.get(entry), entry))
    .filter(({ properties }) => properties.length > 0);
  return {
    resources: [
      ...[...removed].map((entry) => differenceOf(entry, undefined)),
      ...later.filter((entry) => !pairs.has(entry)).map((entry) => differenceOf(undefined, entry)),
      ...changed,
    ],
    unchanged: pairs.size - changed.length,
    outputs: propertyChanges(before.get('outputs'), after.get('outputs')),
    errors: { before: errorsIn(before), after: errorsIn(after) },
  };
}
