import type { Failure, Unknown } from '../values/special.ts';
import type { ResourceDeclaration } from './resource-model.ts';
import type { Resource } from './resource.ts';
import type { Site } from './site.ts';

/**
 * What one resource declaration expands to. Neither it nor its list is made by a literal: V8 learns to put those
 * straight into its old generation, from where a dead one would keep a freed module's resources alive.
 */
export class Group {
  readonly declaration: ResourceDeclaration;
  readonly count: number | Unknown | Failure;
  /** With an unknown count, one stands for them all. */
  readonly resources: readonly Resource[];
  readonly countSite: Site | undefined;

  constructor(
    declaration: ResourceDeclaration,
    count: Group['count'],
    resources: readonly Resource[],
    countSite?: Site,
  ) {
    this.declaration = declaration;
    this.count = count;
    this.resources = resources;
    this.countSite = countSite;
  }
}
