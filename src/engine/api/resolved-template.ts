import type { Diagnostic } from './diagnostic.ts';
import type { DeploymentScope } from './input.ts';
import type { Selection } from './location.ts';

export interface ResolveOptions {
  /** Also write out what the template declares on a resource that it then references. Default: false. */
  inlinePredicted?: boolean;
}

export interface ResolvedTemplate {
  /** A deployable template as JSON text. Absent when the template has errors. */
  template?: string;
  /**
   * JSON text of `{name: {value} | {reference}}` for the parameters that `template` still reads and that were
   * supplied. It holds their secrets: send it to Azure, and never store or show it.
   */
  parameters: string;
  scope: DeploymentScope;
  /** The runtime calls that were written out. */
  resolved: { expression: string; source: 'live' | 'mock' | 'module' | 'predicted' }[];
  /** The values that stay expressions. */
  left: { expression: string; reason: string }[];
  /** Where each resource with a known id is declared, so that a what-if change can lead to its source. */
  sources: { id: string; selection: Selection }[];
  diagnostics: Diagnostic[];
}
