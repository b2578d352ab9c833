import type { DeploymentScope } from '../../engine/index.ts';

export const SCOPE_NAMES: Record<DeploymentScope, string> = {
  resourceGroup: 'Resource group',
  subscription: 'Subscription',
  managementGroup: 'Management group',
  tenant: 'Tenant',
};
