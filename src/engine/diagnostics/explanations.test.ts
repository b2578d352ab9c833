import { expect, test } from 'vitest';
import { FAULTS } from '../testing/faults/index.ts';
import { CONTEXT, errorsOf, module, open, outputs, reportOf, resource } from '../testing/templates.ts';
import { DIAGNOSTIC_GROUPS } from './catalogue.ts';

test.for(FAULTS.map((one) => [one.name, one]))('explains %s', ([, { parts, options, expected }]) => {
  const { at, says, values, related, ...fields } = expected;
  const { diagnostics, input } = open(parts, options);
  const textAt = ({ file, start, end }) =>
    (file === 'template.json' ? input.template : input.parameters).slice(start, end);
  expect(diagnostics().map(({ code }) => code)).toEqual([fields.code]);
  const [found] = diagnostics();
  expect(found).toMatchObject({
    severity: 'error',
    file: 'template.json',
    modulePath: [],
    iterations: undefined,
    ...fields,
  });
  expect(found.message).toContain(says);
  if (at) expect(textAt(found)).toBe(at);
  if (values) expect(Object.fromEntries(found.values.map(({ label, value }) => [label, value]))).toEqual(values);
  if (related) expect(found.related.map(textAt)).toEqual(related);
});

test('every code of the catalogue is raised by one of those templates', () => {
  const raised = new Set(FAULTS.map(({ expected }) => expected.code));
  expect(
    Object.values(DIAGNOSTIC_GROUPS)
      .flatMap(Object.keys)
      .filter((code) => !raised.has(code)),
  ).toEqual([]);
});

test('independent errors are all reported, and those that follow from them are not', () => {
  const result = reportOf({
    variables: { bad: '[div(1, 0)]', worse: "[add(variables('bad'), 1)]" },
    resources: [resource('a', { properties: { x: "[variables('worse')]", y: '[null().a]', z: '[add(1, 1)]' } })],
  });
  expect(errorsOf(result).map(({ expression }) => expression)).toEqual(['null().a', 'div(1, 0)']);
  expect(result.resources[0].properties).toEqual({
    x: { $error: 'divide-by-zero' },
    y: { $error: 'access-type' },
    z: 2,
  });
});

test('two modules may deploy the same id', () => {
  const result = reportOf({ resources: ['m', 'k'].map((name) => module(name, { resources: [resource('a')] })) });
  expect(result).toMatchObject({ diagnostics: [], resources: [{ name: 'a' }, { name: 'a' }] });
});

test('a guarded read of a skipped module is sound', () => {
  const result = reportOf({
    resources: [module('m', outputs({ o: 1 }), { condition: false })],
    ...outputs({ o: "[if(false(), reference('m').outputs.o.value, 0)]" }),
  });
  expect(result).toMatchObject({ diagnostics: [], outputs: { o: 0 } });
});

test('switching to the suggested scope mends the template', () => {
  const parts = outputs({ o: '[deployment().location]' });
  const [{ suggestedScope: scope }] = reportOf(parts).diagnostics;
  expect(reportOf(parts, { context: { ...CONTEXT, scope } })).toMatchObject({
    diagnostics: [],
    outputs: { o: 'westeurope' },
  });
});
