import type { JsonNode } from '../engine/index.ts';
import type { ResourceType } from './address.ts';
import { AzureFailure } from './failure.ts';

/** The newest stable version of a type, else its newest preview. A child that is not listed takes its parent's. */
export function newestApiVersion(provider: JsonNode, { types }: ResourceType): string {
  const listed = provider.get('resourceTypes')?.items ?? [];
  for (let depth = types.length; depth > 0; depth--) {
    const name = types.slice(0, depth).join('/').toLowerCase();
    const entry = listed.find((type) => type.get('resourceType')?.string?.toLowerCase() === name);
    const versions = (entry?.get('apiVersions')?.items ?? []).flatMap((version) => version.string ?? []).sort();
    const newest = versions.findLast((version) => /^[\d-]+$/.test(version)) ?? versions.at(-1);
    if (newest) return newest;
  }
  throw new AzureFailure('apiVersion', 'The provider lists no API version for this resource type. Check its spelling.');
}
