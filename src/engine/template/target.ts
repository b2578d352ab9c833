import type { Context, DeploymentScope } from '../api/input.ts';
import { unknownCall, unknownMember } from '../expression/residual.ts';
import type { Unknown } from '../values/special.ts';
import { MANAGEMENT_GROUPS } from './ids.ts';
import type { Run } from './run.ts';

export const SCOPE_PHRASES: Record<DeploymentScope, string> = {
  resourceGroup: 'resource group',
  subscription: 'subscription',
  managementGroup: 'management group',
  tenant: 'tenant',
};

/** Where a deployment goes. Its texts are symbolic. */
export interface Target {
  readonly scope: DeploymentScope;
  /** Empty for the tenant. */
  readonly id: string;
  readonly subscriptionId?: string;
  readonly resourceGroup?: string;
  readonly managementGroup?: string;
  /** Of the values that it was built from. */
  readonly marks: number;
}

export const groupTarget = (subscriptionId: string, resourceGroup: string, marks = 0): Target => ({
  scope: 'resourceGroup',
  id: `/subscriptions/${subscriptionId}/resourceGroups/${resourceGroup}`,
  subscriptionId,
  resourceGroup,
  marks,
});

export const subscriptionTarget = (subscriptionId: string, marks = 0): Target => ({
  scope: 'subscription',
  id: `/subscriptions/${subscriptionId}`,
  subscriptionId,
  marks,
});

export const managementGroupTarget = (managementGroup: string, marks = 0): Target => ({
  scope: 'managementGroup',
  id: MANAGEMENT_GROUPS + managementGroup,
  managementGroup,
  marks,
});

const TENANT: Target = { scope: 'tenant', id: '', marks: 0 };

/** The scope that an id is, or lies in. */
export function targetOfId(id: string, marks: number): Target {
  const [, subscriptionId, group] = /^\/subscriptions\/([^/]+)(?:\/resourceGroups\/([^/]+))?/i.exec(id) ?? [];
  if (subscriptionId)
    return group ? groupTarget(subscriptionId, group, marks) : subscriptionTarget(subscriptionId, marks);
  const [, managementGroup] = /^\/providers\/Microsoft\.Management\/managementGroups\/([^/]+)/i.exec(id) ?? [];
  return managementGroup ? managementGroupTarget(managementGroup, marks) : TENANT;
}

export function scopeOfSchema(schema: string): DeploymentScope {
  const [, prefix = ''] = /\/(subscription|managementgroup|tenant)deployment/.exec(schema.toLowerCase()) ?? [];
  return prefix === 'managementgroup' ? 'managementGroup' : ((prefix || 'resourceGroup') as DeploymentScope);
}

const CONTEXT_FIELDS = {
  subscriptionId: ['subscription', 'subscriptionId', 'subscription id'],
  resourceGroup: ['resourceGroup', 'name', 'resource group'],
  managementGroup: ['managementGroup', 'name', 'management group'],
  tenantId: ['tenant', 'tenantId', 'tenant id'],
  deploymentName: ['deployment', 'name', 'deployment name'],
  location: ['deployment', 'location', 'location'],
} as const;

/** The cause of an unknown that a field of the context would settle. */
export function contextCause(run: Run, field: keyof Context, phrase: string): Unknown['causes'] {
  const reason = `The context gives no ${phrase}.`;
  return run.needs.ask({ key: `context:${field}`, request: { kind: 'context', field }, label: phrase, reason }).causes;
}

/** A field of the context as symbolic text. */
export function contextText(run: Run, field: keyof typeof CONTEXT_FIELDS): string {
  const given = run.context[field];
  if (given !== undefined) return given;
  const [name, member, phrase] = CONTEXT_FIELDS[field];
  const unknown = unknownMember(unknownCall(name, []), member, contextCause(run, field, phrase));
  return run.symbols.identify(unknown, `context:${field}`).symbolic as string;
}

export function rootTarget(run: Run, scope: DeploymentScope): Target {
  if (scope === 'tenant') return TENANT;
  if (scope === 'managementGroup') return managementGroupTarget(contextText(run, 'managementGroup'));
  const subscriptionId = contextText(run, 'subscriptionId');
  return scope === 'subscription'
    ? subscriptionTarget(subscriptionId)
    : groupTarget(subscriptionId, contextText(run, 'resourceGroup'));
}
