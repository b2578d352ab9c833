import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Compiler } from '../compilation.ts';
import { problemsIn } from '../problems.ts';
import { compileText, entryUnitOf, errorsOf, filesOf } from '../testing/projects.ts';

const FOLDER = new URL('./cases/', import.meta.url);
const CODES = / \/\/ (BCP.*)$/gm;

// A case starts at a line `==== TITLE`. Each line with errors ends in a comment that lists their codes.
// Microsoft's compiler 0.49 has errors on the same lines, if not always with the same codes.
describe.each(readdirSync(FOLDER))('%s', (name) => {
  const parts = readFileSync(new URL(name, FOLDER), 'utf8').split(/^==== (.*)\n/m);
  const cases = parts.flatMap((title, at) => (at % 2 ? [[title, parts[at + 1]]] : []));
  test.each(cases)('%s', async (_, expected) => {
    const text = expected.replace(CODES, '');
    const errors = await errorsOf(text);
    const annotated = [...filesOf(text)].map(([path, content]) => {
      const lines = content.split('\n').map((written, at) => {
        const codes = errors.filter(({ file, line }) => file === path && line === at + 1).map(({ code }) => code);
        return codes.length ? `${written} // ${[...new Set(codes)].join(' ')}` : written;
      });
      return [path, lines.join('\n')];
    });
    expect(new Map(annotated)).toEqual(filesOf(expected));
  });
});

const STORE = "resource store 'Microsoft.Storage/storageAccounts@2023-05-01'";
const MODULE =
  "\n---- m.bicep\nparam count int\n@allowed(['dev', 'prod'])\nparam stage string = 'dev'\noutput host string = ''";

describe('one slip gives one error, which says what to do', () => {
  test.each([
    ['param location string\nvar a = locaton\nvar b = a.c[0] + 1', 'Did you mean `location`?'],
    ['param a boolean\nvar b = !a', 'Bicep writes it as `bool`.'],
    ["param a string\nvar b = parameters('a')", "write the parameter's name alone"],
    ['param environment string\nvar a = environment().name', 'write `az.environment(…)`'],
    ["var a = 'a' + 'b'\nvar b = a.c", "joined as '${a}${b}'"],
    ['param a int?\nvar b = a + 1', 'a fallback with `??`'],
    ['var a = 1 + d\nvar d = d', '`d` is used in its own declaration'],
    [`module m 'm.bicep' = { params: { cont: 1 } }${MODULE}`, 'Did you mean `count`?'],
    [`module m 'm.bicep' = { params: { count: 1, stage: 'prd' } }${MODULE}`, "Did you mean 'prod'?"],
    [`module m 'm.bicep' = { params: { count: 1 } }\nvar a = [for x in []: m.host]${MODULE}`, '`outputs.host`'],
    [`${STORE} = { name: 'a' }\nvar a = store.primaryEndpoints.blob`, '`properties.primaryEndpoints`'],
    [`${STORE} = { name: 'a' }\nvar a = store.prop`, 'It has `properties`, '],
    [`${STORE} = { name: 'a', resource blobs 'blobServices' = { name: 'b' } }\nvar a = blobs.id`, '`store::blobs`'],
    [`import { a } from 'x.bicep'\nvar b = a.c\n---- x.bicep\nvar a = 1`, 'Put `@export()` above it'],
    ["module m 'gone.bicep' = { params: { a: 1 } }\nvar a = m.outputs.b", 'There is no file gone.bicep'],
    [
      "targetScope = 'subscriptio'\nresource a 'Microsoft.Resources/resourceGroups@2022-09-01' = { name: 'a' }",
      "'subscription'?",
    ],
    [
      `module m 'm.bicep' = { params: { count: 1 } }\nvar host = m.outputs.host\n${STORE} = { name: host }${MODULE}`,
      /`name` of a resource before the deployment starts.*`m.outputs`.*through `host`.*Pass the value to a module/,
    ],
  ])('%s', async (text, advice) => {
    const errors = await errorsOf(text);
    expect(errors).toHaveLength(1);
    expect(errors[0].message).toMatch(advice);
  });
});

test('a half-edited module makes no errors in the file that uses it', async () => {
  const errors = await errorsOf(
    "module m 'm.bicep' = { params: { a: 1 } }\nvar b = m.outputs.b\n---- m.bicep\npram a int\noutpt b int = a",
  );
  expect(errors.map(({ file, line }) => `${file}:${line}`)).toEqual(['m.bicep:1', 'm.bicep:2']);
});

describe('a parameters file', () => {
  const TEMPLATE = `
---- main.bicep
@secure()
@maxLength(4)
param word string = ''
@secure()
@sealed()
param keys { known: int?, kind: 'a' | 'b' | null } = {}
`;

  test.each([
    "param keys = 'Zqxw7'",
    "param word = 'Zqxw7'",
    "param word = 'a' Zqxw7",
    'param word = Zqxw7',
    'param word = Zqxw7(1)',
    'param word = a.Zqxw7()',
    "param word = 'a'.Zqxw7()",
    'param word = sys.Zqxw7()',
    'param word = sys.Zqxw7',
    'param word = "Zqxw7"',
    'param word = \nZqxw7',
    'param word = 7 @Zqxw7',
    '@Zqxw7()\nparam word = null',
    "var a = { Zqxw7: 'Zqxw7' }\nparam word = a.Zqxw8",
    "param word = 1 + 'Zqxw7'",
    "param word = length('Zqxw7', 'Zqxw7')",
    "param keys = { Zqxw7: 'a' }",
    'param keys = { Zqxw7: 1, Zqxw7: 1 }',
    "param keys = { known: 'Zqxw7' }",
    "param keys = { kind: 'Zqxw7' }",
  ])('is refused without a word of its secret: %s', async (text) => {
    const errors = await errorsOf(`---- a.bicepparam\nusing 'main.bicep'\n${text}${TEMPLATE}`);
    expect(errors).not.toEqual([]);
    expect(errors.map(({ message }) => message).join()).not.toContain('Zqxw');
  });

  test('has one error of its own for the parameters that it lacks', async () => {
    const errors = await errorsOf("---- a.bicepparam\nusing 'main.bicep'\n---- main.bicep\nparam a int\nparam b int");
    expect(errors).toMatchObject([{ code: 'BCP258', line: 1, message: expect.stringContaining('`a` and `b`') }]);
  });
});

test('an edit checks that file and those that use it, and no others', async () => {
  const files = filesOf(
    "module a 'a.bicep' = {}\nmodule b 'b.bicep' = {}\n---- a.bicep\nvar a = 1\n---- b.bicep\nvar b = 1",
  );
  const compiler = new Compiler();
  const checked = async () => {
    const unit = await entryUnitOf(files, compiler);
    return [unit, ...unit.targets.values()].map(problemsIn);
  };
  const before = await checked();
  files.set('a.bicep', 'param a int');
  const after = await checked();
  expect(after.map((problems, at) => problems === before[at])).toEqual([false, false, true]);
  expect(after[0]).toMatchObject([{ code: 'BCP035' }]);
});

describe('size', () => {
  const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');

  test('a chain of declarations may be longer than the call stack', async () => {
    const text = `${lines(10_000, (at) => `var v${at} = v${at + 1}`)}\nvar v10000 = 'a'\noutput o int = v0`;
    expect(await errorsOf(text)).toMatchObject([{ code: 'BCP033', line: 10_002 }]);
  });

  test('types that double at every step are compared once', async () => {
    const types = lines(60, (at) => `type t${at} = { a: t${at + 1}, b: t${at + 1} }`);
    const values = lines(60, (at) => `var v${at} = { a: v${at + 1}, b: v${at + 1} }`);
    const errors = await errorsOf(`${types}\n${values}\ntype t60 = int\nvar v60 = 'a'\noutput o t0 = v0`);
    expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(['BCP036']));
  });

  test.each([
    ['deep brackets', `var a = ${'['.repeat(100_000)}`],
    ['a long chain of operators', `var a = 1${' + 1'.repeat(100_000)}`],
    ['a deep type', `type a = ${'{ a: '.repeat(100_000)}`],
    ['deep strings', `var a = ${"'${".repeat(100_000)}`],
    ['a huge file', `// ${'a'.repeat(5_000_000)}`],
    ['thousands of errors', lines(5000, (at) => `var v${at} = w${at}`)],
  ])('%s is refused', async (_, text) => {
    const { diagnostics, template } = await compileText(text);
    expect(template).toBeUndefined();
    expect(diagnostics.length).toBeLessThanOrEqual(201);
    expect(diagnostics.map(({ code }) => code)).toContain('limit-exceeded');
  });
});
