import { CONTEXT, idOf, linkedModule, module, outputs, resource, template } from '../templates.ts';
import { fault, EARLY, UNREAD, NO_OBJECTION, one, variable, OUTSIDE } from './parts.ts';

export const DECLARATIONS = [
  fault('a resource without a name', one({ name: undefined }), {
    code: 'template-structure',
    at: '{',
    says: '`name`',
    ...EARLY,
  }),
  fault('a misspelt field', one({ dependOn: [] }), {
    code: 'template-property',
    at: '"dependOn"',
    says: "Did you mean 'dependsOn'?",
    ...UNREAD,
  }),
  fault('existing in version 1', one({ existing: true }), {
    code: 'language-version',
    at: 'true',
    says: '2.0',
    ...EARLY,
  }),
  fault(
    'a misspelt definition',
    {
      resources: {},
      definitions: { size: { type: 'int' } },
      parameters: { p: { $ref: '#/definitions/sise', defaultValue: 1 } },
    },
    { code: 'type-reference', at: '"#/definitions/sise"', says: 'size', ...EARLY },
  ),
  fault(
    'a module in a subscription without a location',
    { resources: [module('m', {})] },
    { code: 'module-definition', at: '"m"', says: '`location`', stage: 'validation', azureCode: 'InvalidDeployment' },
    { scope: 'subscription' },
  ),
  fault(
    'a linked template that is not at hand',
    { resources: [linkedModule('m', { relativePath: 'child.json' })] },
    { code: 'module-not-expanded', severity: 'info', at: '{', says: 'child.json', ...NO_OBJECTION },
  ),
  fault(
    'a vault that is read before it is created',
    {
      resources: [
        resource('kv', { type: 'Microsoft.KeyVault/vaults' }),
        linkedModule('m', undefined, {
          template: template({ parameters: { p: { type: 'securestring' } } }),
          parameters: {
            p: { reference: { keyVault: { id: "[resourceId('Microsoft.KeyVault/vaults', 'kv')]" }, secretName: 's' } },
          },
        }),
      ],
    },
    {
      code: 'key-vault-not-ready',
      severity: 'warning',
      at: '{',
      says: "'p'",
      stage: 'validation',
      azureCode: 'KeyVaultParameterReferenceNotFound',
    },
  ),
  fault(
    'a request that failed',
    outputs({ o: `[${OUTSIDE}.x]` }),
    { code: 'request-failed', severity: 'warning', at: OUTSIDE, says: 'Not allowed.', ...NO_OBJECTION },
    { facts: [{ key: idOf('x'), source: 'live', failure: { message: 'Not allowed.' } }] },
  ),
  fault(
    'a resource that does not exist',
    outputs({ o: `[${OUTSIDE}.x]` }),
    { code: 'reference-target', at: OUTSIDE, says: 'Not there.', stage: 'deployment', azureCode: 'ResourceNotFound' },
    { facts: [{ key: idOf('x'), source: 'live', failure: { message: 'Not there.', notFound: true } }] },
  ),
  fault(
    'a time that is none',
    {},
    { code: 'context-invalid', says: 'utcNow', ...NO_OBJECTION },
    { context: { ...CONTEXT, utcNow: 'noon' } },
  ),
];

const EMPTY = JSON.stringify(template(), null, 2);
export const FILES = [
  fault('no text', ' \n', { code: 'empty-template', says: 'no template', ...NO_OBJECTION }),
  fault('a missing comma', '{\r\n "a": 1\r\n "b": 2 }', {
    code: 'json-syntax',
    line: 3,
    column: 2,
    says: 'comma',
    ...UNREAD,
  }),
  fault('Bicep source', "// Storage\nparam name string = 'a'\n", {
    code: 'bicep-source',
    line: 2,
    says: 'Bicep',
    ...UNREAD,
  }),
  fault('a Markdown fence', `Try this:\n\`\`\`json\n${EMPTY}\n\`\`\``, {
    code: 'markdown-fence',
    at: '```',
    says: 'fence',
    ...UNREAD,
  }),
  fault('curly quotes', EMPTY.replace('"resources"', '“resources”'), {
    code: 'curly-quotes',
    at: '“',
    says: 'curly',
    ...UNREAD,
  }),
  fault('one curly closing quote', EMPTY.replace('1.0.0.0"', '1.0.0.0”'), {
    code: 'curly-quotes',
    at: '”',
    says: 'curly',
    ...UNREAD,
  }),
  fault('curly quotes in an expression', variable('[concat(‘a’)]'), {
    code: 'expression-syntax',
    at: '‘',
    says: 'curly',
    ...EARLY,
  }),
  fault('UTF-16 read as UTF-8', Buffer.from(`\uFEFF${EMPTY}`, 'utf16le').toString(), {
    code: 'text-encoding',
    says: 'UTF-16',
    ...UNREAD,
  }),
  fault('a parameters file as the template', '{ "parameters": { "a": { "value": 1 } } }', {
    code: 'wrong-file',
    says: 'a parameters file, not a template',
    ...UNREAD,
  }),
  fault(
    'a template as the parameters',
    {},
    { code: 'wrong-file', file: 'parameters.json', says: 'a template, not a parameters file', ...UNREAD },
    { parameters: EMPTY },
  ),
  fault(
    'a bare value in the parameters',
    { parameters: { p: { type: 'int' } } },
    { code: 'parameters-file', file: 'parameters.json', at: '5', says: '"value"', ...UNREAD },
    { parameters: '{ "p": 5 }' },
  ),
  fault('a bracket too many', `${EMPTY}}`, {
    code: 'trailing-text',
    severity: 'warning',
    at: '}',
    says: 'ignored',
    ...NO_OBJECTION,
  }),
];
