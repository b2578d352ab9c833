import { describe, expect, test } from 'vitest';
import { report } from './index.ts';
import { CASES, RULES, matching, parseExactly } from './testing/recorded.ts';
import { errorsOf } from './testing/templates.ts';

/*
 * Values, and whether a rule's template fails, were recorded from Microsoft's template library; the error codes are ours.
 * The errors of a case are model-labelled from the public report that it names.
 */
const run = (input) => parseExactly(report({ ...input, revealSecrets: true }));

function expectValues(actual, { resources = [], outputs = {} }, isComplete) {
  for (const resource of resources)
    expect(actual.resources).toContainEqual(expect.objectContaining(matching(resource)));
  for (const [name, value] of Object.entries(outputs)) expect(actual.outputs[name], name).toEqual(matching(value));
  if (!isComplete) return;
  expect(actual.resources).toHaveLength(resources.length);
  expect(Object.keys(actual.outputs).sort()).toEqual(Object.keys(outputs).sort());
}

describe('cases', () => {
  test.for(CASES.map((one) => [one.name, one]))('%s', ([, { input, expected }]) => {
    const actual = run(input);
    if (expected.flagged) expect(actual.diagnostics.map(({ severity }) => severity)).toContain('warning');
    expect(errorsOf(actual).map(({ line }) => line)).toEqual(
      (expected.errors ?? []).map(({ lines }) => (lines ? expect.toBeOneOf(lines) : expect.any(Number))),
    );
    expectValues(actual, expected, expected.complete);
  });
});

describe('rules', () => {
  test.for(RULES.map((one) => [one.name, one]))('%s', ([, { input, expected }]) => {
    const actual = run(input);
    expect([...new Set(errorsOf(actual).map(({ code }) => code))]).toEqual(expected.errors ?? []);
    expectValues(actual, expected, !expected.errors);
  });
});
