import { CONTEXT, VERSION, idOf, linkedModule, module, outerModule, outputs, resource, template } from './templates.ts';

/** `at` is the exact text that is underlined, and `says` a part of the message. The rest are fields of the diagnostic. */
const fault = (name, parts, expected, options) => ({ name, parts, expected, options });

const EARLY = { stage: 'validation', azureCode: 'InvalidTemplate' };
const IN_OUTPUT = { stage: 'deployment', azureCode: 'DeploymentOutputEvaluationFailed' };
const UNREAD = { stage: 'validation', azureCode: 'InvalidRequestContent' };
const NO_OBJECTION = { stage: undefined, azureCode: undefined };

const one = (fields) => ({ resources: [resource('a', fields)] });
const variable = (value) => ({ variables: { v: value } });
const looped = (name, count, fields) =>
  resource(`[concat('${name}', copyIndex())]`, { copy: { name, count }, ...fields });
const many = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}`, value]));
const userFunction = (value) => ({
  functions: [{ namespace: 'my', members: { f: { output: { type: 'int', value } } } }],
});
const maker = (fields) => module('maker', outputs({ name: 'made' }), fields);
const READ = "reference('maker')";
const MADE = `[${READ}.outputs.name.value]`;
const OUTSIDE = `reference('A.B/c/x', '${VERSION}')`;
const tooEarly = (where, parts, says, at = READ) =>
  fault(
    `a runtime value in ${where}`,
    { resources: [maker()], ...parts },
    { code: 'runtime-value-too-early', at, says, ...EARLY },
  );
const beside = (other) => ({ resources: [maker(), other] });
const group = (name) => resource(name, { type: 'Microsoft.Resources/resourceGroups', location: 'westeurope' });

const CONDITIONS = [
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

const PLACES = [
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

const LIMITS = [
  fault(
    'more than 800 resources',
    { resources: [looped('a', 500, { condition: false }), looped('b', 301)] },
    {
      code: 'too-many-resources',
      at: '500',
      says: '801 resources, and Azure allows 800. The 500 whose condition is false',
      related: ['500', '301'],
      ...EARLY,
    },
  ),
  fault(
    'a loop of 801',
    { resources: [looped('a', 801)] },
    { code: 'loop-count', at: '801', says: 'from 0 to 800', values: { count: '801' }, ...EARLY },
  ),
  fault(
    'a deployment name of 65 characters',
    { resources: [module('m'.repeat(65), {})] },
    {
      code: 'deployment-name',
      at: `"${'m'.repeat(65)}"`,
      says: '65 characters, and Azure allows 64',
      values: { name: `"${'m'.repeat(65)}"` },
      stage: 'validation',
      azureCode: 'InvalidDeployment',
    },
  ),
  fault(
    'a deployment name with a space',
    { resources: [module('a b', {})] },
    { code: 'deployment-name', at: '"a b"', says: "has ' '", stage: 'validation', azureCode: 'InvalidDeployment' },
  ),
  ...[
    ['parameters', 257, { type: 'int', defaultValue: 1 }],
    ['variables', 513, 1],
    ['outputs', 65, { value: 1 }],
  ].map(([section, count, value]) =>
    fault(
      `${count} ${section}`,
      { [section]: many(count, value) },
      {
        code: 'too-many-declarations',
        at: `"${section}"`,
        says: `${count} ${section}, and Azure allows ${count - 1}`,
        ...EARLY,
      },
    ),
  ),
  fault('a long expression', variable(`['${'x'.repeat(81_919)}']`), {
    code: 'expression-too-long',
    at: `"['${'x'.repeat(81_919)}']"`,
    says: '81921 characters',
    ...EARLY,
  }),
  fault(
    'a long string',
    { variables: { half: 'x'.repeat(70_000), v: "[concat(variables('half'), variables('half'))]" } },
    {
      code: 'string-too-long',
      at: "concat(variables('half'), variables('half'))",
      says: '140000 characters',
      ...EARLY,
    },
  ),
  fault(
    'a template that grows past 4 MB',
    { ...variable('x'.repeat(100_000)), resources: [looped('a', 50, { properties: { x: "[variables('v')]" } })] },
    {
      code: 'template-too-large',
      at: '{',
      line: 1,
      says: 'about 4.8 MB',
      stage: 'validation',
      azureCode: 'RequestContentTooLarge',
    },
  ),
  fault(
    'a resource that grows past 1 MB',
    { ...variable('x'.repeat(100_000)), ...one({ properties: many(11, "[variables('v')]") }) },
    {
      code: 'template-too-large',
      at: '{',
      says: 'This resource',
      stage: 'validation',
      azureCode: 'RequestContentTooLarge',
    },
  ),
  fault('nesting past our own limit', variable(`[${'not('.repeat(600)}]`), {
    code: 'limit-exceeded',
    says: 'expression depth',
    ...NO_OBJECTION,
  }),
];

const NAMES = [
  fault(
    'a cycle of three',
    {
      resources: [
        resource('a', { dependsOn: ['B'] }),
        resource('b', { properties: { x: "[reference('c').x]" } }),
        resource('c', { properties: { x: "[listKeys('a', 'v')]" } }),
      ],
    },
    {
      code: 'dependency-cycle',
      at: "listKeys('a', 'v')",
      says: "'a' waits for 'b' because of dependsOn, 'b' waits for 'c' because of reference() and 'c' waits for 'a' because of listKeys()",
      related: ['"B"', "reference('c')", "listKeys('a', 'v')"],
      ...EARLY,
    },
  ),
  fault(
    'variables that need each other',
    { variables: { a: "[variables('b')]", b: "[variables('a')]" } },
    { code: 'value-cycle', at: '"a"', says: "variables('a') → variables('b') → variables('a')", ...EARLY },
  ),
  fault('a user function that calls itself', userFunction('[my.f()]'), {
    code: 'function-recursion',
    at: 'my.f()',
    says: 'my.f() → my.f()',
    ...EARLY,
  }),
  fault(
    'a misspelt dependency',
    { resources: [resource('storage'), resource('b', { dependsOn: ['storge'] })] },
    {
      code: 'dependency-missing',
      at: '"storge"',
      says: "Did you mean 'storage'?",
      values: { entry: '"storge"' },
      ...EARLY,
    },
  ),
  fault('a misspelt property', variable("[concat('a', createObject('name', 1).nmae)]"), {
    code: 'property-missing',
    at: "createObject('name', 1).nmae",
    says: "Did you mean 'name'?",
    values: { 'read from': '{"name": 1}', property: '"nmae"' },
    ...EARLY,
  }),
  fault(
    'a misspelt parameter',
    { parameters: { size: { type: 'int', defaultValue: 1 } }, ...variable("[add(1, parameters('sise'))]") },
    { code: 'parameter-missing', at: "parameters('sise')", says: "Did you mean 'size'?", ...EARLY },
  ),
  fault(
    'a misspelt variable',
    { variables: { size: 1, v: "[variables('sise')]" } },
    { code: 'variable-missing', at: "variables('sise')", says: "Did you mean 'size'?", ...EARLY },
  ),
  fault(
    'a variable read as a parameter',
    { variables: { size: 1, v: "[parameters('size')]" } },
    { code: 'parameter-missing', at: "parameters('size')", says: "Did you mean variables('size')?", ...EARLY },
  ),
  fault('a misspelt function', variable("[toLower(concta('a'))]"), {
    code: 'function-missing',
    at: "concta('a')",
    says: "Did you mean 'concat'?",
    ...EARLY,
  }),
  fault(
    'a user function without its namespace',
    { ...userFunction(1), ...variable('[f()]') },
    { code: 'function-missing', at: 'f()', says: "Did you mean 'my.f'?", ...EARLY },
  ),
  fault(
    'a misspelt output',
    { resources: [maker()], ...outputs({ o: `[${READ}.outputs.nmae.value]` }) },
    { code: 'reference-target', at: `${READ}.outputs.nmae`, says: "Did you mean 'name'?", ...IN_OUTPUT },
  ),
  fault(
    'a misspelt argument',
    { resources: [module('m', { parameters: { size: { type: 'int', defaultValue: 1 } } }, { args: { sise: 2 } })] },
    { code: 'parameter-surplus', at: '"sise"', says: "Did you mean 'size'?", ...EARLY },
  ),
  fault(
    'a missing argument',
    { resources: [module('m', { parameters: { size: { type: 'int' } } })] },
    { code: 'parameter-required', at: '"m"', says: "'size'", related: ['"size"'], ...EARLY },
  ),
  fault(
    'a parameter without a value',
    { parameters: { size: { type: 'int' } } },
    { code: 'parameter-unsupplied', severity: 'info', at: '"size"', says: 'no value yet', ...NO_OBJECTION },
  ),
];

const IDS = [
  fault(
    'two declarations with one id',
    { resources: [resource('same'), resource('SAME')] },
    {
      code: 'duplicate-resource',
      at: '"SAME"',
      says: 'Both the resource on line 8 and the resource here',
      related: ['"same"'],
      values: { id: `"${idOf('SAME')}"` },
      ...EARLY,
    },
  ),
  fault(
    'iterations with one id',
    { resources: [resource('same', { copy: { name: 'l', count: 3 } })] },
    {
      code: 'duplicate-resource',
      at: '"same"',
      says: "iteration 0 of 'l' on line 8 and iteration 1 of 'l' here",
      iterations: "iterations 1 and 2 of 'l'",
      ...EARLY,
    },
  ),
  fault(
    'a module named like its ancestor',
    { resources: [module('m', { resources: [module('k', { resources: [module('M', {})] })] })] },
    {
      code: 'deployment-name',
      at: '"M"',
      says: 'a module around it',
      modulePath: ['m', 'k'],
      related: ['"m"'],
      stage: 'deployment',
      azureCode: 'DeploymentActive',
    },
  ),
  fault(
    'a module named like the deployment',
    { resources: [module('main', {})] },
    {
      code: 'deployment-name',
      at: '"main"',
      says: 'the deployment itself',
      stage: 'deployment',
      azureCode: 'DeploymentActive',
    },
  ),
  fault('too few name segments', one({ type: 'A.B/c/d' }), {
    code: 'name-segments',
    at: '"a"',
    says: "1 segment, but A.B/c/d needs 2: one for 'c', then one for 'd'",
    values: { name: '"a"' },
    ...EARLY,
  }),
  fault('too few names for resourceId()', variable("[resourceId('g', 'A.B/c/d', 'n')]"), {
    code: 'resource-id-arguments',
    at: "resourceId('g', 'A.B/c/d', 'n')",
    says: 'needs 2 names',
    values: { 'the resource group': '"g"', 'the type': '"A.B/c/d"', 'a name': '"n"' },
    ...EARLY,
  }),
  fault(
    'a group where a subscription id belongs',
    variable("[resourceId('g', 'A.B/c', 'n')]"),
    {
      code: 'resource-id-arguments',
      at: "resourceId('g', 'A.B/c', 'n')",
      says: 'read "g" as the subscription id',
      ...EARLY,
    },
    { scope: 'subscription' },
  ),
];

const SCOPES = [
  fault(
    'resourceGroup() above a group',
    variable('[resourceGroup().id]'),
    {
      code: 'scope-mismatch',
      at: 'resourceGroup()',
      says: 'needs a resource group deployment, and this is a subscription deployment',
      suggestedScope: 'resourceGroup',
      ...EARLY,
    },
    { scope: 'subscription' },
  ),
  fault('managementGroup() in a group', variable('[managementGroup().id]'), {
    code: 'scope-mismatch',
    at: 'managementGroup()',
    says: '`$schema`',
    suggestedScope: 'managementGroup',
    ...EARLY,
  }),
  fault("a deployment's location in a group", variable('[deployment().location]'), {
    code: 'scope-mismatch',
    at: 'deployment().location',
    says: 'resourceGroup().location',
    suggestedScope: 'subscription',
    ...EARLY,
  }),
  fault(
    'resourceGroup() in a module above a group',
    { resources: [module('m', variable('[resourceGroup()]'), { location: 'l' })] },
    {
      code: 'scope-mismatch',
      at: 'resourceGroup()',
      says: 'the module is sent there',
      modulePath: ['m'],
      suggestedScope: undefined,
      ...EARLY,
    },
    { scope: 'subscription' },
  ),
  fault(
    'a group named after the module that creates it',
    {
      resources: [
        module('maker', { resources: [group('real')] }, { location: 'l' }),
        module('user', {}, { resourceGroup: 'MAKER' }),
      ],
    },
    {
      code: 'group-not-created',
      severity: 'warning',
      at: '"MAKER"',
      says: "creates 'real'",
      stage: 'deployment',
      azureCode: 'ResourceGroupNotFound',
    },
    { scope: 'subscription' },
  ),
  fault(
    'an outer-scope template that reads its own parameter',
    {
      resources: [
        outerModule('m', {
          parameters: { own: { type: 'int', defaultValue: 1 } },
          ...one({ properties: { x: "[parameters('own')]" } }),
        }),
      ],
    },
    { code: 'outer-scope', at: "parameters('own')", says: "'own' belongs to the nested template", ...EARLY },
  ),
];

const LOOPS = [
  fault(
    'one fault in 798 iterations',
    { resources: [looped('l', 800, { properties: { x: '[createArray(7, 8)[copyIndex()]]' } })] },
    {
      code: 'index-out-of-bounds',
      at: 'createArray(7, 8)[copyIndex()]',
      says: 'Index 2 is out of bounds: the array has length 2',
      iterations: "iterations 2 to 799 of 'l'",
      occurrences: 798,
      instance: 2,
      values: { 'read from': '[7, 8]', index: '2' },
      ...EARLY,
    },
  ),
  fault(
    'a fault in some iterations of a looped module',
    {
      resources: [
        module(
          "[concat('m', copyIndex())]",
          {
            parameters: { n: { type: 'int' } },
            resources: [
              looped('in', 2, {
                properties: { x: "[div(1, mul(copyIndex(), mod(parameters('n'), 2)))]" },
                condition: '[equals(copyIndex(), 1)]',
              }),
            ],
          },
          { copy: { name: 'out', count: 3 }, args: { n: '[copyIndex()]' } },
        ),
      ],
    },
    {
      code: 'divide-by-zero',
      at: "div(1, mul(copyIndex(), mod(parameters('n'), 2)))",
      says: 'divided by zero',
      modulePath: ['m0'],
      iterations: "iteration 1 of 'in', in iterations 0 and 2 of 'out'",
      occurrences: 2,
      ...EARLY,
    },
  ),
  fault(
    'text that a loop evaluates twice',
    { variables: { copy: [{ name: 'l', count: 1, input: '[[add(1, 2)]' }] } },
    {
      code: 'evaluated-twice',
      severity: 'info',
      at: '"[[add(1, 2)]"',
      says: 'a second time',
      iterations: "iteration 0 of 'l'",
      values: { 'first pass': '"[add(1, 2)]"', 'second pass': '3' },
      ...NO_OBJECTION,
    },
  ),
  fault(
    "copyIndex() without its loop's name",
    { variables: { copy: [{ name: 'l', count: 2, input: '[copyIndex()]' }] } },
    {
      code: 'loop-index',
      at: 'copyIndex()',
      says: "Write copyIndex('l')",
      iterations: "iterations 0 and 1 of 'l'",
      ...EARLY,
    },
  ),
  fault('data with a key named copy', variable({ copy: [{ name: 'l', count: 'many', input: 1 }] }), {
    code: 'data-key-copy',
    at: '"many"',
    says: 'any key named copy',
    values: { count: '"many"' },
    ...EARLY,
  }),
  fault('a child with a loop', one({ resources: [resource('b', { type: 'd', copy: { name: 'l', count: 1 } })] }), {
    code: 'loop-nested',
    says: 'inside its parent',
    ...EARLY,
  }),
];

const VALUES = [
  fault(
    'a secure output read with reference()',
    {
      resources: [
        module('maker', { outputs: { name: { type: 'securestring', value: 'x' } } }),
        resource('b', { properties: { x: MADE } }),
      ],
    },
    {
      code: 'reference-target',
      at: MADE.slice(1, -1),
      says: "'name' is secure",
      stage: 'deployment',
      azureCode: 'InvalidTemplate',
    },
  ),
  fault(
    'a value that breaks its type deep inside',
    {
      resources: {},
      parameters: {
        p: {
          type: 'array',
          items: { type: 'object', properties: { port: { type: 'int', maxValue: 9 } } },
          defaultValue: [{ port: 1 }, { port: 80 }],
        },
      },
    },
    {
      code: 'value-type',
      at: '80',
      says: "'p[1].port' is 80, but must be at most 9",
      values: { value: '80' },
      related: ['9'],
      ...EARLY,
    },
  ),
  fault(
    'an allowed value in another letter case',
    { parameters: { p: { type: 'string', allowedValues: ['Basic'] } } },
    { code: 'value-type', file: 'parameters.json', at: '"basic"', says: 'Letter case counts.', ...EARLY },
    { values: { p: 'basic' } },
  ),
  fault('a wrong type in an output', outputs({ o: "[add(1, 'a')]" }), {
    code: 'argument-type',
    at: "add(1, 'a')",
    says: 'an integer as its second argument, not a string',
    ...IN_OUTPUT,
  }),
  fault('a fault beside a runtime value', one({ properties: { x: `[${OUTSIDE}.x]`, y: "[fail('No.')]" } }), {
    code: 'explicit-failure',
    at: "fail('No.')",
    says: 'No.',
    stage: 'deployment',
    azureCode: 'InvalidTemplate',
  }),
  fault('an argument too few', variable('[add(1)]'), {
    code: 'argument-count',
    at: 'add(1)',
    says: 'takes 2 arguments, and is given 1',
    ...EARLY,
  }),
  fault('text that is no integer', variable("[int('x')]"), {
    code: 'argument-value',
    at: "int('x')",
    says: 'x',
    ...EARLY,
  }),
  fault('a sum past 64 bits', variable('[add(9223372036854775807, 1)]'), {
    code: 'integer-overflow',
    at: 'add(9223372036854775807, 1)',
    says: '64',
    ...EARLY,
  }),
  fault('a property of null', variable('[null().a]'), {
    code: 'access-type',
    at: 'null().a',
    says: "property 'a' of null",
    ...EARLY,
  }),
  fault('a fault after JSON escapes', variable("[concat('\"\n', null().a)]"), {
    code: 'access-type',
    at: 'null().a',
    says: 'null',
    ...EARLY,
  }),
  fault('a key that is no string', variable({ '[add(1, 2)]': 1 }), {
    code: 'object-key',
    at: '"[add(1, 2)]"',
    says: 'an integer',
    ...EARLY,
  }),
  fault('an operator', variable('[add(1 + 2)]'), {
    code: 'expression-syntax',
    at: '+',
    says: 'no operators',
    ...EARLY,
  }),
];

const DECLARATIONS = [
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
const FILES = [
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

/** Templates with one fault each, and what must be said of it. */
export const FAULTS = [CONDITIONS, PLACES, LIMITS, NAMES, IDS, SCOPES, LOOPS, VALUES, DECLARATIONS, FILES].flat();
