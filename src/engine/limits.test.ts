import { expect, test } from 'vitest';
import { LIMITS, evaluate, readJson, report, resolveTemplate } from './index.ts';

const $schema = 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#';
const templateOf = (sections) => ({ $schema, contentVersion: '1.0.0.0', resources: [], ...sections });
const giving = (value, sections = {}) =>
  templateOf({ ...sections, outputs: { result: { type: 'array', value: [value] } } });
const times = (length, item) => Array.from({ length }, (_, index) => item(index));
const inputOf = (template) => ({ template: typeof template === 'string' ? template : JSON.stringify(template) });
const run = (template) => JSON.parse(report(inputOf(template)));

const moduleOf = (name, properties, rest = {}) => ({
  type: 'Microsoft.Resources/deployments',
  apiVersion: '2025-04-01',
  name,
  ...rest,
  properties: { mode: 'Incremental', expressionEvaluationOptions: { scope: 'inner' }, ...properties },
});

/** Declared last first, so that reading the first one opens the whole chain. */
function chain(length, first, next, sections = {}) {
  const values = times(length, (index) => [`v${index}`, index ? `[${next(`variables('v${index - 1}')`)}]` : first]);
  return giving(`[variables('v${length - 1}')]`, { ...sections, variables: Object.fromEntries(values.reverse()) });
}

const loopOf = (template, name) =>
  templateOf({
    resources: [moduleOf(`[concat('${name}', copyIndex())]`, { template }, { copy: { name, count: 800 } })],
  });

const UNKNOWN = { parameters: { text: { type: 'string' } } };

test.each([
  ['input size', ' '.repeat(LIMITS.inputSize) + '{}'],
  ['keys and values', `{"a":[${'1,'.repeat(LIMITS.jsonValues)}1]}`],
  ['JSON depth', `{"a":${'['.repeat(100_000)}`],
  ['expression depth', giving(`[${'not('.repeat(100_000)}true()${')'.repeat(100_000)}]`)],
  ['value size', chain(60, [1], (half) => `createArray(${half}, ${half})`)],
  ['value depth', giving("[reduce(range(0, 10000), 1, lambda('a', 'b', createArray(lambdaVariables('a'))))]")],
  ['evaluation steps', giving("[map(range(0, 10000), lambda('a', length(map(range(0, 10000), lambda('b', 1)))))]")],
  ['expanded modules', loopOf(loopOf(templateOf({}), 'inner'), 'outer')],
  [
    'module depth',
    templateOf({
      resources: [moduleOf('[uniqueString(deployment().name)]', { templateLink: { relativePath: 'template.json' } })],
    }),
  ],
  ['different problems', giving(times(LIMITS.problems + 1, (index) => `[variables('v${index}')]`))],
])('refuses input past the limit on %s', (limit, template) => {
  const refusal = run(template).diagnostics.find(({ code }) => code === 'limit-exceeded');
  expect(refusal.message).toContain(limit);
});

const codesOfRepeated = (body) =>
  run(
    giving(`[map(range(0, 50), lambda('a', length(map(range(0, 10000), lambda('b', empty(${body}))))))]`),
  ).diagnostics.map(({ code }) => code);

test('evaluates half a million plain calls', () => {
  expect(codesOfRepeated("coalesce('a')")).toEqual([]);
});

test.each([
  "resourceId('A.B/c', '')",
  "reference('A.B/c/x', 'v').a",
  "dataUriToString('data:;base64,SGk=')",
  "replace('a.A.a', 'a', '$&')",
  "uniqueString('a')",
  "resourceGroup('a', 'b')",
  "union(createObject('a', 1), createObject('a', 'x'))",
  "cidrSubnet('10.1.0.0/16', 24, 255)",
  "dateTimeAdd('2024-02-09', 'PT0S')",
  "uri('https://example.com/a/', 'c')",
  "pickZones('A.B', 'c', 'x')",
])('counts the work of %s as more than a plain call', (call) => {
  expect(codesOfRepeated(call)).toEqual(['limit-exceeded']);
});

test('evaluates a chain of 500 variables, each nested 100 deep', () => {
  const deep = (previous) => `${'not('.repeat(100)}${previous}${')'.repeat(100)}`;
  expect(run(chain(500, true, deep))).toMatchObject({ outputs: { result: [true] }, diagnostics: [] });
});

test('reads a string of a million escapes, and finds a wrong one at its end', () => {
  const escaped = String.raw`\"a\n`.repeat(500_000);
  expect(readJson(`"${escaped}"`).root.string).toBe('"a\n'.repeat(500_000));
  expect(() => readJson(`"${escaped}\\x"`)).toThrow(expect.objectContaining({ start: escaped.length + 1 }));
});

const nested = (depth, before, innermost, after = ')') => `${before.repeat(depth)}${innermost}${after.repeat(depth)}`;

test.each([
  ['calls', nested(16_000, 'not(', 'true()'), true],
  ['indexes', nested(5000, 'range(0, 1)[', '0', ']'), 0],
  ['branches, past one that would fail', nested(3000, 'if(true(), ', "'in'", ', div(1, 0))'), 'in'],
  [
    'calls in a lambda',
    `map(range(1, 2), lambda('n', ${nested(5000, 'add(1, ', "lambdaVariables('n')")}))`,
    [5001, 5002],
  ],
  ['calls in an unused branch', `if(true(), 1, ${nested(5000, 'not(', 'div(1, 0)')})`, 1],
])('evaluates and traces thousands of nested %s', (_, expression, value) => {
  const template = giving(`[${expression}]`);
  expect(run(template)).toMatchObject({ outputs: { result: [value] }, diagnostics: [] });
  const evaluation = evaluate(inputOf(template));
  const { root } = evaluation.inspect({ selection: evaluation.find('outputs.result[0]') });
  expect(JSON.parse(root.value.preview)).toEqual(value);
});

test('keeps every level of a deep expression in its trace, once', () => {
  const evaluation = evaluate(inputOf(giving(`[${nested(300, 'add(1, ', '0')}]`)));
  const target = { selection: evaluation.find('outputs.result[0]') };
  const valuesAt = (depth) => evaluation.traceChildren(target, Array(depth).fill(1)).map(({ value }) => value.preview);
  expect(times(300, valuesAt)).toEqual(times(300, (depth) => ['1', String(299 - depth)]));
});

test('reports an error at the bottom of a deep expression once, where it is', () => {
  const { diagnostics } = run(giving(`[${nested(5000, 'not(', 'div(1, 0)')}]`));
  expect(diagnostics).toMatchObject([{ code: 'divide-by-zero', expression: 'div(1, 0)' }]);
});

test.each([
  ['calls', nested(5000, 'trim(', "parameters('text')")],
  ['properties', `json(parameters('text'))${'.a'.repeat(40_000)}`],
])('leaves an unknown under thousands of %s as it was written, and the export names its limit', (_, expression) => {
  const template = giving(`[${expression}]`, UNKNOWN);
  expect(run(template).outputs.result).toEqual([{ $unknown: `[${expression}]` }]);
  const evaluation = evaluate(inputOf(template));
  expect(evaluation.traceText({ selection: evaluation.find('outputs.result[0]') })).toContain('unknown');
  expect(JSON.stringify(resolveTemplate(inputOf(template)))).toContain('evaluation depth');
});

test("evaluates 800 modules that each read the last one's output", () => {
  const template = templateOf({
    parameters: { n: { type: 'int' } },
    outputs: { n: { type: 'int', value: "[add(parameters('n'), 1)]" } },
  });
  const outputOf = (index) => `[reference('m${index}').outputs.n.value]`;
  const resources = times(800, (index) =>
    moduleOf(`m${index}`, { template, parameters: { n: { value: index && outputOf(index - 1) } } }),
  );
  expect(run(giving(outputOf(799), { resources: resources.reverse() }))).toMatchObject({
    outputs: { result: [800] },
    diagnostics: [],
  });
});

test.each([
  ['variables', chain(500, "[parameters('text')]", (half) => `concat(${half}, ${half})`, UNKNOWN)],
  [
    'a fold',
    giving(
      "[reduce(range(0, 10000), parameters('text'), lambda('a', 'b', concat(lambdaVariables('a'), lambdaVariables('a'))))]",
      UNKNOWN,
    ),
  ],
])('keeps an unknown that is doubled by %s short, in the report, the trace and the export', (_, template) => {
  expect(run(template).outputs.result[0].$unknown.length).toBeLessThan(5000);
  const evaluation = evaluate(inputOf(template));
  expect(evaluation.traceText({ selection: evaluation.find('outputs.result[0]') })).toContain('unknown');
  expect(resolveTemplate(inputOf(template)).template.length).toBeLessThan(200_000);
});
