import type { DeploymentItem } from '../../engine/index.ts';

/** A name for each item that, unlike its key, survives edits elsewhere in the template: folds and selections hold it. */
export function identitiesOf(items: readonly DeploymentItem[]): string[] {
  const identities: string[] = [];
  const seen = new Map<string, number>();
  for (const { parent, symbolicName, type } of items) {
    const stem = `${parent === undefined ? '' : identities[parent]}/${symbolicName ?? type}`;
    const count = seen.get(stem) ?? 0;
    seen.set(stem, count + 1);
    identities.push(`${stem}#${count}`);
  }
  return identities;
}
