import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { CONTEXT, inputOf } from './templates.ts';

const FIXTURES = new URL('../fixtures/', import.meta.url);
const read = (path) => readFileSync(new URL(path, FIXTURES), 'utf8');

/** Integers that a JavaScript number would round are compared as text. */
export const parseExactly = (text) =>
  JSON.parse(text.replace(/"(?:[^"\\]|\\.)*"|(-?\d{16,})/g, (token, digits) => (digits ? `"${digits}n"` : token)));

export const CASES = readdirSync(new URL('cases', FIXTURES)).map((name) => {
  const parameters = `cases/${name}/parameters.json`;
  return {
    name,
    input: {
      template: read(`cases/${name}/template.json`),
      parameters: existsSync(new URL(parameters, FIXTURES)) ? read(parameters) : undefined,
      context: CONTEXT,
    },
    expected: parseExactly(read(`cases/${name}/expected.json`)),
  };
});

export const RULES = readdirSync(new URL('rules', FIXTURES)).flatMap((topic) =>
  read(`rules/${topic}`)
    .trim()
    .split('\n')
    .map((line) => {
      const { rule, text, template, scope, parameters, ...expected } = parseExactly(line);
      return { name: `${topic}: ${rule}`, input: inputOf(text ?? template, { scope, values: parameters }), expected };
    }),
);

/** `{"$unknown": true}` stands for any unknown, and `{"$unknown": "…"}`, which the recording did not know, for any value. */
export function matching(value) {
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(matching);
  if ('$unknown' in value)
    return value.$unknown === true ? { $unknown: expect.any(String) } : expect.toSatisfy(() => true);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, matching(member)]));
}
