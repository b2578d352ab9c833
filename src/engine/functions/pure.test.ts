import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readJson, report, writeJson } from '../index.ts';
import { PURE_FAMILIES } from './pure.ts';

/*
 * Each line of a `.cases.jsonl` file has a rule, an expression, and its value or our error code. Values, and whether a
 * call fails, were recorded from Microsoft's template library. Cases that read a parameter show how unknowns and secrets
 * spread, which the library does not define; those are model-labelled.
 */
const PARAMETERS = {
  unknown: { type: 'string' },
  unknownBool: { type: 'bool' },
  unknownArray: { type: 'array' },
  unknownObject: { type: 'object' },
  secret: { type: 'securestring' },
};

const folder = new URL('.', import.meta.url);
const families = readdirSync(folder)
  .filter((name) => name.endsWith('.cases.jsonl'))
  .map((name) => ({
    name,
    cases: readFileSync(new URL(name, folder), 'utf8')
      .trim()
      .split('\n')
      .map((line) => ({ ...JSON.parse(line), exact: readJson(line).root.get('value') })),
  }));

/** Compared as text, which keeps key order, 64-bit integers and the difference between 1 and 1.0. */
const exactly = (node) => writeJson(node.toValue()).replace(/"\$unknown":"(?:[^"\\]|\\.)*"/g, '"$unknown":true');

function run(expression) {
  const template = {
    $schema: 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#',
    contentVersion: '1.0.0.0',
    parameters: PARAMETERS,
    resources: [],
    outputs: { result: { type: 'array', value: [`[${expression}]`] } },
  };
  const text = report({
    template: JSON.stringify(template),
    parameters: '{"parameters":{"secret":{"value":"hunter2"}}}',
  });
  return { text, errors: JSON.parse(text).diagnostics.filter(({ severity }) => severity === 'error') };
}

describe.each(families)('$name', ({ cases }) => {
  for (const { rule, expression, error, exact } of cases) {
    test(`${rule}: ${expression}`, () => {
      const { text, errors } = run(expression);
      expect(errors.map(({ code }) => code)).toEqual(error ? [error] : []);
      expect(text).not.toContain('hunter2');
      if (exact) expect(exactly(readJson(text).root.get('outputs').get('result').items[0])).toBe(exactly(exact));
    });
  }
});

test('every pure function is the outermost call of a case', () => {
  const covered = new Set(families.flatMap(({ cases }) => cases.map(({ expression }) => expression.split('(')[0])));
  const declared = PURE_FAMILIES.flatMap(({ functions }) => functions.map(({ name }) => name));
  expect(declared.filter((name) => !covered.has(name))).toEqual([]);
});
