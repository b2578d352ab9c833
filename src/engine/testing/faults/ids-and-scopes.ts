import { idOf, module, outerModule, resource } from '../templates.ts';
import { fault, EARLY, one, variable, group } from './parts.ts';

export const IDS = [
  fault(
    'two declarations with one id',
    { resources: [resource('same'), resource('SAME')] },
    {
      code: 'duplicate-resource',
      at: '"SAME"',
      says: 'Both the resource on line 8 and the resource here',
      related: ['"same"'],
      values: { id: `"${idOf('SAME')}"` },
      ...EARLY,
    },
  ),
  fault(
    'iterations with one id',
    { resources: [resource('same', { copy: { name: 'l', count: 3 } })] },
    {
      code: 'duplicate-resource',
      at: '"same"',
      says: "iteration 0 of 'l' on line 8 and iteration 1 of 'l' here",
      iterations: "iterations 1 and 2 of 'l'",
      ...EARLY,
    },
  ),
  fault(
    'a module named like its ancestor',
    { resources: [module('m', { resources: [module('k', { resources: [module('M', {})] })] })] },
    {
      code: 'deployment-name',
      at: '"M"',
      says: 'a module around it',
      modulePath: ['m', 'k'],
      related: ['"m"'],
      stage: 'deployment',
      azureCode: 'DeploymentActive',
    },
  ),
  fault(
    'a module named like the deployment',
    { resources: [module('main', {})] },
    {
      code: 'deployment-name',
      at: '"main"',
      says: 'the deployment itself',
      stage: 'deployment',
      azureCode: 'DeploymentActive',
    },
  ),
  fault('too few name segments', one({ type: 'A.B/c/d' }), {
    code: 'name-segments',
    at: '"a"',
    says: "1 segment, but A.B/c/d needs 2: one for 'c', then one for 'd'",
    values: { name: '"a"' },
    ...EARLY,
  }),
  fault('too few names for resourceId()', variable("[resourceId('g', 'A.B/c/d', 'n')]"), {
    code: 'resource-id-arguments',
    at: "resourceId('g', 'A.B/c/d', 'n')",
    says: 'needs 2 names',
    values: { 'the resource group': '"g"', 'the type': '"A.B/c/d"', 'a name': '"n"' },
    ...EARLY,
  }),
  fault(
    'a group where a subscription id belongs',
    variable("[resourceId('g', 'A.B/c', 'n')]"),
    {
      code: 'resource-id-arguments',
      at: "resourceId('g', 'A.B/c', 'n')",
      says: 'read "g" as the subscription id',
      ...EARLY,
    },
    { scope: 'subscription' },
  ),
];

export const SCOPES = [
  fault(
    'resourceGroup() above a group',
    variable('[resourceGroup().id]'),
    {
      code: 'scope-mismatch',
      at: 'resourceGroup()',
      says: 'needs a resource group deployment, and this is a subscription deployment',
      suggestedScope: 'resourceGroup',
      ...EARLY,
    },
    { scope: 'subscription' },
  ),
  fault('managementGroup() in a group', variable('[managementGroup().id]'), {
    code: 'scope-mismatch',
    at: 'managementGroup()',
    says: '`$schema`',
    suggestedScope: 'managementGroup',
    ...EARLY,
  }),
  fault("a deployment's location in a group", variable('[deployment().location]'), {
    code: 'scope-mismatch',
    at: 'deployment().location',
    says: 'resourceGroup().location',
    suggestedScope: 'subscription',
    ...EARLY,
  }),
  fault(
    'resourceGroup() in a module above a group',
    { resources: [module('m', variable('[resourceGroup()]'), { location: 'l' })] },
    {
      code: 'scope-mismatch',
      at: 'resourceGroup()',
      says: 'the module is sent there',
      modulePath: ['m'],
      suggestedScope: undefined,
      ...EARLY,
    },
    { scope: 'subscription' },
  ),
  fault(
    'a group named after the module that creates it',
    {
      resources: [
        module('maker', { resources: [group('real')] }, { location: 'l' }),
        module('user', {}, { resourceGroup: 'MAKER' }),
      ],
    },
    {
      code: 'group-not-created',
      severity: 'warning',
      at: '"MAKER"',
      says: "creates 'real'",
      stage: 'deployment',
      azureCode: 'ResourceGroupNotFound',
    },
    { scope: 'subscription' },
  ),
  fault(
    'an outer-scope template that reads its own parameter',
    {
      resources: [
        outerModule('m', {
          parameters: { own: { type: 'int', defaultValue: 1 } },
          ...one({ properties: { x: "[parameters('own')]" } }),
        }),
      ],
    },
    { code: 'outer-scope', at: "parameters('own')", says: "'own' belongs to the nested template", ...EARLY },
  ),
];
