import { describe, expect, test } from 'vitest';
import { readJson, report } from './index.ts';
import { GROUP, idOf, module, open, outputs, resource } from './testing/templates.ts';

const PARTS = {
  parameters: {
    prefix: { type: 'string', defaultValue: 'unused', minLength: 1, metadata: { description: 'Starts each name.' } },
    later: { type: 'int' },
  },
  variables: { settings: { size: '[add(40, 2)]', other: 0 } },
  functions: [
    {
      namespace: 'my',
      members: {
        twice: {
          parameters: [{ name: 'n', type: 'int' }],
          output: { type: 'int', value: "[mul(parameters('n'), 2)]" },
        },
      },
    },
  ],
  resources: {
    disks: resource("[concat(parameters('prefix'), copyIndex())]", {
      copy: { name: 'disks', count: 3 },
      properties: { square: '[mul(copyIndex(), copyIndex())]' },
    }),
    off: resource('off', { condition: '[less(2, 1)]', properties: { never: '[div(9, 0)]' } }),
    old: resource('old', { existing: true }),
    net: module(
      'net',
      {
        parameters: { given: { type: 'int' } },
        resources: [resource('inner')],
        ...outputs({ back: "[sub(parameters('given'), 1)]" }),
      },
      { dependsOn: ['disks'], args: { given: "[variables('settings').size]" } },
    ),
    maybe: resource('maybe', {
      condition: "[equals(parameters('later'), 1)]",
      properties: { read: "[reference('net').mode]" },
    }),
  },
  ...outputs({
    chain: "[reference('net').outputs.back.value]",
    doubled: '[my.twice(21)]',
    mapped: "[map(createArray(5, 6), lambda('x', add(lambdaVariables('x'), 1)))]",
    chosen: "[if(true(), 'yes', toUpper('no'))]",
  }),
};

const evaluation = open(PARTS, { values: { prefix: 'd' } });
const { at, inspect, sourceAt } = evaluation;
const text = evaluation.resultText();
const shownAt = ({ start, end }) => text.slice(start, end);
const traceOf = (source, instance) => evaluation.traceText({ selection: at(source, instance) });
const nodeAt = (root, path) => path.reduce((node, index) => node.children[index], root);

test('the summary counts what would be deployed, and the report is that of report()', () => {
  expect(evaluation.summary()).toEqual({
    evaluated: true,
    scope: 'resourceGroup',
    resources: 5,
    modules: 1,
    unknowns: 1,
    hasSecrets: false,
  });
  expect(evaluation.report()).toBe(report(evaluation.input));
});

test('the result text is JSON with loops expanded and modules in place', () => {
  const resources = readJson(text).root.get('resources').items;
  expect(resources.map((one) => one.get('name').string)).toEqual(['d0', 'd1', 'd2', 'off', 'old', 'net', 'maybe']);
  expect(resources[5].get('properties').get('template').get('outputs').get('back').source).toBe('41');
});

test('unknown and skipped parts of the result are marked', () => {
  const marks = evaluation.resultMarks({ start: 0, end: text.length });
  expect(shownAt(marks.find(({ kind }) => kind === 'skipped'))).toContain('"off"');
  expect(marks.find(({ kind }) => kind === 'unknown').note).toBe("The parameter 'later' has no value yet.");
});

test('parameters are described for a form', () => {
  expect(evaluation.parameters()).toMatchObject([
    {
      name: 'prefix',
      type: 'string',
      required: false,
      supplied: 'value',
      defaultValue: '"unused"',
      minLength: 1,
      description: 'Starts each name.',
    },
    { name: 'later', type: 'int', required: true, supplied: 'nothing' },
  ]);
});

describe('selection', () => {
  test('an expression in a loop leads to the result of each iteration, and back', () => {
    const found = inspect({ selection: at('mul(copyIndex', 2) });
    expect(found).toMatchObject({ instance: 2, instanceCount: 3, instanceLabel: 'disks[2]' });
    expect([found.result, ...found.otherResults].map(shownAt)).toEqual(['4', '0', '1']);
    const back = evaluation.sourceOf(found.result.start);
    expect(sourceAt(back.span)).toBe('"[mul(copyIndex(), copyIndex())]"');
    expect(back.selection.instance).toBe(2);
  });

  test('an instance past the last means the last', () => {
    expect(inspect({ selection: at('mul(copyIndex', 99) }).instance).toBe(2);
  });

  test('the caret focuses its sub-expression', () => {
    const { root, focus } = inspect({ selection: at("parameters('prefix')") });
    expect(sourceAt(nodeAt(root, focus).span)).toBe("parameters('prefix')");
  });

  test('what Azure does not evaluate says why', () => {
    expect(inspect({ selection: at('div(9') })).toMatchObject({
      instanceCount: 0,
      note: expect.stringContaining('condition is false'),
    });
  });

  test.for([
    ['outputs.doubled', '42'],
    ['resources[1].properties.square', '1'],
    ['variables.settings.size', '42'],
    ['resources[3].name', '"inner"'],
  ])('the path %s is found', ([path, preview]) =>
    expect(inspect({ selection: evaluation.find(path) }).root.value.preview).toBe(preview),
  );

  test('a path that leads nowhere is not', () => {
    expect(['outputs.nope', 'resources[9]', 'outputs.mapped[2]'].map(evaluation.find)).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  test('hovers and hints follow the selected iteration', () => {
    const near = at('mul(copyIndex', 1);
    const { offset } = at('concat(');
    expect(evaluation.valueAt(at('copyIndex())]'), near).value.preview).toBe('1');
    expect(evaluation.valuesIn({ file: 'template.json', start: offset, end: offset }, near)).toMatchObject([
      { value: { preview: '"d1"' }, instanceCount: 3 },
    ]);
  });
});

describe('a trace', () => {
  test("opens through a module's output, its argument and a variable, down to literals", () => {
    expect(traceOf("reference('net').outputs")).toMatchInlineSnapshot(`
      "reference('net').outputs.back.value → 41
        reference('net').outputs.back → {"value": 41}
          reference('net').outputs → {"back": {"value": 41}}
            reference('net') → {"mode": "Incremental", "outputs": {"back": {"value": 41}}, …}
              output back: sub(parameters('given'), 1) → 41
                left: parameters('given') → 42
                  argument: variables('settings').size → 42
                    variables('settings') → {"size": 42, "other": 0}
                      variable.size: add(40, 2) → 42
                        left: 40
                        right: 2
                right: 1"
    `);
  });

  test('opens through a parameter into the parameters file', () => {
    const target = { selection: at('concat(') };
    expect(evaluation.traceChildren(target, [0])).toMatchObject([
      { role: 'parameters file', text: '"d"', span: { file: 'parameters.json' } },
    ]);
  });

  test('opens through a user function to its argument', () => {
    expect(traceOf('my.twice(')).toMatchInlineSnapshot(`
      "my.twice(21) → 42
        body: mul(parameters('n'), 2) → 42
          left: parameters('n') → 21
            n: 21
          right: 2"
    `);
  });

  test('shows each call of a lambda', () => {
    expect(traceOf('map(')).toMatchInlineSnapshot(`
      "map(createArray(5, 6), lambda('x', add(lambdaVariables('x'), 1))) → [6, 7]
        array: createArray(5, 6) → [5, 6]
          argument 1: 5
          argument 2: 6
        lambda: lambda('x', add(lambdaVariables('x'), 1)) → 2 calls
          call 1: x = 5 → 6
            add(lambdaVariables('x'), 1) → 6
              left: lambdaVariables('x') → 5
                name: 'x'
              right: 1
          call 2: x = 6 → 7
            add(lambdaVariables('x'), 1) → 7
              left: lambdaVariables('x') → 6
                name: 'x'
              right: 1"
    `);
  });

  test('has no value for a branch that did not run', () => {
    const { children } = inspect({ selection: at('if(true') }).root;
    expect(children.map(({ text, value }) => [text, value?.preview])).toEqual([
      ['true()', 'true'],
      ["'yes'", '"yes"'],
      ["toUpper('no')", undefined],
    ]);
  });

  test('opens at the failing step, behind a variable and in the failing call of a lambda', () => {
    const broken = open({
      variables: { v: "[map(createArray(1, 0), lambda('x', div(6, lambdaVariables('x'))))]" },
      ...outputs({ o: "[string(variables('v'))]" }),
    });
    const { root, focus } = broken.inspect({ selection: broken.at('string(') });
    expect(nodeAt(root, focus)).toMatchObject({ text: "div(6, lambdaVariables('x'))", failed: true });
    expect(nodeAt(root, focus.slice(0, -1)).role).toBe('call 2');
    expect(root.failed).toBe(false);
  });

  test("shows both passes over a loop's item", () => {
    const twice = open({ variables: { copy: [{ name: 'l', count: 1, input: "[concat('[add', '(1, 2)]')]" }] } });
    const { children } = twice.inspect({ selection: twice.at('concat(') }).root;
    expect(children.map(({ role, value }) => [role, value.preview])).toEqual([
      ['first pass', '"[add(1, 2)]"'],
      ['second pass', '3'],
    ]);
  });
});

describe('the console', () => {
  const typed = (expression, selection) => inspect({ expression, selection }).root.value;

  test("evaluates with or without brackets, in the selection's module and iteration", () => {
    expect(typed("[variables('settings').size]").preview).toBe('42');
    expect(typed('copyIndex()', at('mul(copyIndex', 2)).preview).toBe('2');
    expect(typed("parameters('given')", at('sub(')).preview).toBe('42');
  });

  test('explains an error without adding it to the problems', () => {
    expect(typed('add(1')).toMatchObject({ type: 'error', preview: expect.stringContaining('closes add(') });
    expect(typed('div(1, 0)').type).toBe('error');
    expect(evaluation.report()).toBe(report(evaluation.input));
  });

  test('lists the members of a value', () => {
    expect(evaluation.members({ expression: "variables('settings')" }).map(({ name }) => name)).toEqual([
      'size',
      'other',
    ]);
  });
});

test('items give the state, place, order and dependencies of each resource', () => {
  const items = evaluation.items();
  expect(items.map(({ name, state, order, parent }) => [name, state, order, parent])).toEqual([
    ['d0', 'deployed', 0, undefined],
    ['d1', 'deployed', 0, undefined],
    ['d2', 'deployed', 0, undefined],
    ['off', 'skipped', 0, undefined],
    ['old', 'existing', 0, undefined],
    ['net', 'deployed', 1, undefined],
    ['inner', 'deployed', 0, 5],
    ['maybe', 'undecided', 2, undefined],
  ]);
  expect(items[1]).toMatchObject({
    id: idOf('d1'),
    scope: GROUP,
    loop: { name: 'disks', index: 1 },
    selection: { instance: 1 },
  });
  expect(items[5].dependsOn.map(({ key }) => key)).toEqual([0, 1, 2]);
  expect(items[7].dependsOn).toEqual([{ key: 5, kind: 'implicit', reason: 'reference()', inCycle: false }]);
});

test('a template that cannot be read answers every question with nothing', () => {
  const broken = open('{ "resources": ');
  expect(broken.summary().evaluated).toBe(false);
  expect([broken.items(), broken.needs(), broken.parameters(), broken.resultText()]).toEqual([[], [], [], '']);
  expect(broken.inspect({ expression: 'add(1, 2)' })).toBeUndefined();
});
