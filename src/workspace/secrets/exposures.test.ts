import { describe, expect, it } from 'vitest';
import { parametersFile, templateWith } from '../testing/workspaces.ts';
import { workspaceOf } from '../workspace.ts';
import { findExposures } from './exposures.ts';
import { removeSecrets } from './remove.ts';

const warnings = (template, rest = {}) => findExposures(removeSecrets(workspaceOf(template, rest))).join(' ');
const withDefault = (defaultValue, type = 'securestring') => templateWith({ key: { type, defaultValue } });
const module = (template, parameters = {}) => ({ properties: { template: JSON.parse(template), parameters } });

describe('a warning about secrets that stay', () => {
  it.each([
    ['a secure default', withDefault('hunter2')],
    ['a secure object', withDefault({ a: ['hunter2'] }, 'secureObject')],
    ['a default joined from literals', withDefault("[concat('hunter', '2')]")],
    ['a default in a module', templateWith({}, { resources: { m: module(withDefault('hunter2')) } })],
    [
      'a literal given to a module',
      templateWith({}, { resources: [module(withDefault(''), { KEY: { value: 'a' } })] }),
    ],
  ])('names the parameter of %s', (_, template) => expect(warnings(template)).toMatch(/template\.json .* for key\./));

  it.each([[''], ['[newGuid()]'], ["[parameters('other')]"], [{}]])('is not given for the default %j', (value) => {
    expect(warnings(withDefault(value))).toBe('');
  });

  it('is given for a template that cannot be read', () => {
    expect(warnings(withDefault('hunter2').slice(0, -1))).toContain('seems to hold a secure default');
  });

  it('is given for a copy of a secure value, without repeating it', () => {
    const template = templateWith({ key: { type: 'securestring' }, url: { type: 'string' } });
    expect(warnings(template, { parameters: parametersFile({ key: 'hunter2', url: 'a:hunter2@b' }) })).toBe(
      'The value of a secure parameter also appears in parameters.json.',
    );
  });

  it('is given for what looks like a credential', () => {
    const mocks = [{ key: '/a/b', body: `"AccountKey=${'k'.repeat(40)}"` }];
    expect(warnings('{}', { mocks })).toBe('There seems to be an account key in a mock.');
  });
});
