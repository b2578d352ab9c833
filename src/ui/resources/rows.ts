import type { DeploymentItem } from '../../engine/index.ts';
import { identitiesOf } from '../items/identities.ts';

/** A scope, a module or a resource. A module is listed in every scope that it puts a resource in. */
export interface Row {
  id: string;
  scope: string;
  /** Absent for a scope. */
  item?: DeploymentItem;
  parent?: Row;
  level: number;
  /** Its place among its siblings, from 1. */
  position: number;
  children: Row[];
  /** The resources in it that are, or may be, deployed. */
  deployed: number;
}

export const isDeployed = ({ kind, state }: DeploymentItem): boolean =>
  kind === 'resource' && state !== 'skipped' && state !== 'existing';

/** The items that hold every word of the search in their own text or in the name of a module around them. */
export function search(items: readonly DeploymentItem[], text: string): DeploymentItem[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const paths: string[] = [];
  return items.filter(({ key, parent, name, symbolicName = '', type, id, state }) => {
    paths[key] = `${parent === undefined ? '' : paths[parent]} ${name} ${symbolicName}`;
    const own = words.length ? `${paths[key]} ${type} ${id} ${state}`.toLowerCase() : '';
    return words.every((word) => own.includes(word));
  });
}

/** A row for each scope, holding the wanted items under their modules. */
export function treeOf(items: readonly DeploymentItem[], wanted: readonly DeploymentItem[]): Row[] {
  const identities = identitiesOf(items);
  const holders = new Set(items.map(({ parent }) => parent));
  const scopes: Row[] = [];
  const rows = new Map<string, Row>();

  function rowOf(scope: string, item: DeploymentItem | undefined): Row {
    const id = scope.toLowerCase() + (item ? ` ${identities[item.key]}` : '');
    let row = rows.get(id);
    if (!row) {
      const parent = item && rowOf(scope, items[item.parent ?? -1]);
      const siblings = parent?.children ?? scopes;
      const level = (parent?.level ?? 0) + 1;
      row = { id, scope, item, parent, level, position: siblings.length + 1, children: [], deployed: 0 };
      siblings.push(row);
      rows.set(id, row);
    }
    return row;
  }

  for (const item of wanted) if (!holders.has(item.key)) count(rowOf(item.scope, item), item);
  // A search may find a module, by its id, and none of its resources.
  const listed = new Set([...rows.values()].map(({ item }) => item));
  for (const item of wanted) if (!listed.has(item)) rowOf(item.scope, item);
  return scopes;
}

function count(row: Row, item: DeploymentItem): void {
  if (isDeployed(item)) for (let around = row.parent; around; around = around.parent) around.deployed++;
}

export const visibleRows = (rows: readonly Row[], folded: ReadonlySet<string>): Row[] =>
  rows.flatMap((row) => (folded.has(row.id) ? row : [row, ...visibleRows(row.children, folded)]));

const SCOPE_KINDS: [RegExp, string][] = [
  [/^\/subscriptions\/[^/]+\/resourceGroups\/([^/]+)$/i, 'Resource group'],
  [/^\/subscriptions\/([^/]+)$/i, 'Subscription'],
  [/^\/providers\/Microsoft\.Management\/managementGroups\/([^/]+)$/i, 'Management group'],
];

export function scopeTitle(scope: string): string {
  if (scope === '/') return 'Tenant';
  const [pattern, kind] = SCOPE_KINDS.find(([pattern]) => pattern.test(scope)) ?? [];
  return pattern ? `${kind} ${pattern.exec(scope)?.[1]}` : `Scope ${scope}`;
}
