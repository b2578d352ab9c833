import { expect, it } from 'vitest';
import { GROUP, json, SUBSCRIPTION } from '../../e2e/azure/fake-arm.ts';
import { azWhatIfCommand, runWhatIf, type WhatIfRequest } from './index.ts';
import { connect } from './testing/connect.ts';

const context = {
  subscriptionId: SUBSCRIPTION,
  resourceGroup: GROUP,
  managementGroup: 'platform',
  location: 'uksouth',
};
const request: WhatIfRequest = {
  scope: 'resourceGroup',
  context,
  template: '{"n":9007199254740993}',
  parameters: '{}',
};

it.each([
  ['resourceGroup', `/subscriptions/${SUBSCRIPTION}/resourcegroups/${GROUP}`, undefined],
  ['subscription', `/subscriptions/${SUBSCRIPTION}`, 'uksouth'],
  ['managementGroup', '/providers/Microsoft.Management/managementGroups/platform', 'uksouth'],
  ['tenant', '', 'uksouth'],
] as const)('posts the template unchanged at %s scope, then only polls', async (scope, path, location) => {
  const { arm, client } = connect();
  await runWhatIf(client, { ...request, scope });
  const [post] = arm.requests;
  expect(arm.requests.map(({ method }) => method)).toEqual(['POST', 'GET', 'GET']);
  expect(new URL(post!.url).pathname).toBe(`${path}/providers/Microsoft.Resources/deployments/arm-playground/whatIf`);
  expect(post!.body).toContain(request.template);
  expect(JSON.parse(post!.body!).location).toBe(location);
});

it.each([
  [{ resourceGroup: '' }, /needs a resource group/],
  [{ deploymentName: 'a/cancel?' }, /Nothing was sent/],
  [{ subscriptionId: '..' }, /Nothing was sent/],
])('sends nothing with the context %j', async (change, message) => {
  const { arm, client } = connect();
  await expect(runWhatIf(client, { ...request, context: { ...context, ...change } })).rejects.toThrow(message);
  expect(arm.requests).toEqual([]);
});

it('flattens changes into property rows, the most drastic resource first', async () => {
  const { arm, client } = connect();
  const subnet = [{ path: 'name', propertyChangeType: 'Modify', before: 'a', after: 'b' }];
  const delta = [
    { path: 'tags.old', propertyChangeType: 'Delete', before: 'x', after: null, children: null },
    {
      path: 'properties.subnets',
      propertyChangeType: 'Array',
      children: [
        { path: '0', propertyChangeType: 'Modify', children: subnet },
        { path: '1', propertyChangeType: 'Create', after: { name: 'c', rules: [] } },
      ],
    },
  ];
  arm.whatIf = {
    changes: [
      { resourceId: '/net', changeType: 'Modify', delta },
      { resourceId: '/new', changeType: 'Create', after: { id: '/new', sku: { name: 'S1' } } },
    ],
    potentialChanges: [{ resourceId: '/old', changeType: 'Delete' }],
  };
  const { changes } = await runWhatIf(client, request);
  expect(changes.map(({ resourceId, potential }) => [resourceId, potential])).toEqual([
    ['/old', true],
    ['/new', false],
    ['/net', false],
  ]);
  expect(changes.flatMap(({ properties }) => properties)).toEqual([
    { path: 'sku.name', type: 'Create', after: '"S1"' },
    { path: 'tags.old', type: 'Delete', before: '"x"' },
    { path: 'properties.subnets[0].name', type: 'Modify', before: '"a"', after: '"b"' },
    { path: 'properties.subnets[1].name', type: 'Create', after: '"c"' },
    { path: 'properties.subnets[1].rules', type: 'Create', after: '[]' },
  ]);
});

it.each([
  [{ status: 202 }, { kind: 'cannotPoll' }],
  [json({}), { kind: 'rejected' }],
  [
    json({ status: 'Failed', error: { code: 'Outer', message: 'a', details: [{ code: 'Inner', message: 'b' }] } }),
    { detail: 'Outer: a\nInner: b' },
  ],
])('does not take the reply %j for a result', async (reply, failure) => {
  const { arm, client } = connect();
  arm.on('whatIf', reply);
  await expect(runWhatIf(client, request)).rejects.toMatchObject(failure);
});

it('stops polling when cancelled', async () => {
  const { arm, client } = connect({ sleep: undefined });
  const cancel = new AbortController();
  const running = runWhatIf(client, request, { signal: cancel.signal, onPoll: () => cancel.abort() });
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
  expect(arm.requests).toHaveLength(1);
});

it.each([
  ['shop-rg', 'shop-rg'],
  ['shop(old)', '"shop(old)"'],
  ...['$(id)', 'a;b', 'a&b', 'a`b`', "a'b", 'a"b', '%PATH%', '--yes', '@file', 'a\nb', ''].map((name) => [
    name,
    'RESOURCE_GROUP',
  ]),
])('writes the group %j into the az command as %s', (resourceGroup, written) => {
  expect(azWhatIfCommand({ scope: 'resourceGroup', context: { subscriptionId: 's', resourceGroup } }, 't.json')).toBe(
    `az deployment group what-if --subscription s --resource-group ${written} --template-file t.json`,
  );
});
