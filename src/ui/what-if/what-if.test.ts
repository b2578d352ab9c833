import { expect, it } from 'vitest';
import { masked } from '../../azure/index.ts';
import { parametersFile } from './parameters-file.ts';
import { sourceOfProperty } from './source-of.ts';

it('leaves secure values out of the parameters file, and keeps vault references and large integers', () => {
  const declared = { password: { type: 'securestring' }, key: { type: 'securestring' }, size: { type: 'int' } };
  const { text, omitted } = parametersFile(
    JSON.stringify({ parameters: declared, resources: [] }),
    '{"password":{"value":"hunter2"},"key":{"reference":{"secretName":"k"}},"size":{"value":9007199254740993}}',
  );
  expect(omitted).toEqual(['password']);
  expect(Object.keys(JSON.parse(text!).parameters)).toEqual(['key', 'size']);
  expect(text).toContain('9007199254740993');
});

it('masks a secret both as it is and as JSON writes it', () => {
  expect(masked('pa"ss and "pa\\"ss"', ['pa"ss'])).toBe('•••••• and "••••••"');
});

it.each([
  ['properties.rules[1].port', '443'],
  ['tags.owner', '"[variables'],
  ['sku.name', '{"type"'],
])('leads from %s to the nearest source', (path, source) => {
  const text = `{"resources":[{"type":"a/b","tags":"[variables('t')]","properties":{"rules":[{},{"port":443}]}}]}`;
  const resource = { file: 'template.json', offset: text.indexOf('{"type"'), instance: 2 };
  expect(sourceOfProperty(text, resource, path)).toEqual({ ...resource, offset: text.indexOf(source) });
});
