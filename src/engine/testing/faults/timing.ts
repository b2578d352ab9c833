import { module, outputs, resource } from '../templates.ts';
import { fault, EARLY, one, variable, looped, maker, READ, MADE, tooEarly, beside } from './parts.ts';

export const CONDITIONS = [
  fault(
    'a skipped resource whose loop count fails',
    one({ condition: false, properties: { copy: [{ name: 'l', count: '[length(null())]', input: 1 }] } }),
    { code: 'loop-count', at: '"[length(null())]"', says: 'condition is false, but Azure still', ...EARLY },
  ),
  fault(
    'a read of a skipped module',
    { resources: [maker({ condition: false })], ...outputs({ o: MADE }) },
    {
      code: 'reference-target',
      at: READ,
      says: "the module 'maker', whose condition is false",
      related: ['false'],
      stage: 'deployment',
      azureCode: 'DeploymentNotFound',
    },
  ),
  fault(
    'a read of a skipped resource',
    {
      resources: [resource('off', { condition: false }), resource('b', { properties: { x: "[reference('off').x]" } })],
    },
    {
      code: 'reference-skipped',
      severity: 'warning',
      at: "reference('off')",
      says: "the resource 'off'",
      related: ['false'],
      stage: 'deployment',
      azureCode: 'ResourceNotFound',
    },
  ),
  fault(
    'a skipped resource that reads a skipped module',
    { resources: [maker({ condition: false }), resource('b', { condition: false, properties: { x: MADE } })] },
    {
      code: 'reference-skipped',
      severity: 'warning',
      at: READ,
      says: 'all the same',
      stage: 'deployment',
      azureCode: 'DeploymentNotFound',
    },
  ),
  fault(
    'an error under a condition that is unknown',
    one({ condition: '[equals(deployer().objectId, 1)]', properties: { x: '[div(1, 0)]' } }),
    { code: 'divide-by-zero', severity: 'warning', at: 'div(1, 0)', says: 'only if this is deployed', ...EARLY },
  ),
];

export const PLACES = [
  tooEarly(
    'a name',
    beside(resource(MADE)),
    'every resource id before it starts deploying, and reference() has a value only after that. The value would have been "made".',
  ),
  tooEarly('a scope', beside(resource('b', { scope: MADE })), '`scope`'),
  tooEarly("a module's group", beside(module('b', {}, { resourceGroup: MADE })), '`resourceGroup`'),
  tooEarly('a location', beside(resource('b', { location: MADE })), '`location`'),
  tooEarly('a condition', beside(resource('b', { condition: `[empty(${READ}.outputs)]` })), 'would have been false'),
  tooEarly('a count', beside(looped('b', `[length(${READ}.outputs)]`)), 'would have been 1'),
  tooEarly(
    'a variable',
    variable("[listKeys('A.B/c/x', 'v')]"),
    'listKeys() cannot be used in a variable',
    "listKeys('A.B/c/x', 'v')",
  ),
  tooEarly('a default', { parameters: { p: { type: 'string', defaultValue: MADE } } }, "a parameter's default"),
  tooEarly(
    'the arguments of another',
    outputs({ o: `[listKeys(${READ}.outputs.name.value, 'v')]` }),
    'the arguments of listKeys()',
  ),
  fault('utcNow() outside a default', variable('[utcNow()]'), {
    code: 'function-misplaced',
    at: 'utcNow()',
    says: "only in a parameter's default",
    ...EARLY,
  }),
];
