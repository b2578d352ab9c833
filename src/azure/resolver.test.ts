import { expect, it } from 'vitest';
import { STORAGE_ID, SUBSCRIPTION } from '../../e2e/azure/fake-arm.ts';
import { evaluate, report } from '../engine/index.ts';
import { listResourceGroups, LiveResolver, type Progress } from './index.ts';
import { connect, needOf, resource } from './testing/connect.ts';

const many = (count: number) => Array.from({ length: count }, (_, at) => needOf(resource(`${STORAGE_ID}${at}`)));

it('follows a chain round by round, counting progress across rounds', async () => {
  const { arm, client } = connect();
  const progress: Progress[] = [];
  const facts = await new LiveResolver(client).resolve((known) => many(Math.min(known.length + 1, 3)), {
    onProgress: (step) => progress.push(step),
  });
  expect(facts).toHaveLength(3);
  expect(arm.requests).toHaveLength(3);
  expect(progress.at(-1)).toEqual({ done: 3, total: 3 });
});

it('fills managementGroup() for the engine', async () => {
  const outputs = { name: { type: 'string', value: '[managementGroup().properties.displayName]' } };
  const $schema = 'https://schema.management.azure.com/schemas/2019-08-01/managementGroupDeploymentTemplate.json#';
  const template = JSON.stringify({ $schema, contentVersion: '1.0.0.0', resources: [], outputs });
  const input = { template, context: { managementGroup: 'platform' } };
  const facts = await new LiveResolver(connect().client).resolve((facts) => evaluate({ ...input, facts }).needs());
  expect(report({ ...input, facts })).toContain('"Platform"');
});

it('asks once for a key in any letter case, and again only when told to forget', async () => {
  const { arm, client } = connect();
  const resolver = new LiveResolver(client);
  const needs = [needOf(resource(STORAGE_ID)), needOf(resource(STORAGE_ID.toUpperCase()))];
  await resolver.resolve(() => needs);
  await resolver.resolve(() => needs);
  expect(arm.requests).toHaveLength(1);
  resolver.forget(needs[0]!.key);
  await resolver.resolve(() => needs);
  expect(arm.requests).toHaveLength(2);
});

it('sends by itself no action, nothing that holds a secret, and nothing already answered', async () => {
  const { arm, client } = connect();
  await new LiveResolver(client).resolve(() => [
    needOf({ kind: 'action', id: STORAGE_ID, action: 'listKeys', apiVersion: '2024-01-01' }),
    needOf(resource(STORAGE_ID), { holdsSecret: true }),
    needOf(resource(`${STORAGE_ID}2`), { status: 'answered' }),
    needOf({ kind: 'linkedTemplate', url: 'https://templates.example/a.json' }),
  ]);
  expect(arm.requests).toEqual([]);
});

it('sends a few at a time, and when cancelled sends no more and keeps what had arrived', async () => {
  const { arm, client } = connect();
  const resolver = new LiveResolver(client);
  const cancel = new AbortController();
  arm.on('shopdata', ({ url }) => (url.includes('shopdata0?') ? undefined : new Promise(() => {})));
  const running = resolver.fetch(many(50), { signal: cancel.signal });
  await expect.poll(() => arm.requests.length).toBe(9);
  cancel.abort();
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
  expect(arm.requests).toHaveLength(9);
  expect(resolver.facts()).toHaveLength(1);
});

it('lists across pages, an empty one included', async () => {
  const pages = [];
  for await (const page of listResourceGroups(connect().client, SUBSCRIPTION)) pages.push(page.map(({ id }) => id));
  expect(pages).toEqual([[], ['network-rg', 'shop-rg'], ['logs-rg']]);
});
