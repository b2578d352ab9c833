import { afterEach, expect, test, vi } from 'vitest';
import { createService } from './service.ts';

afterEach(() => vi.restoreAllMocks());

const templateWith = (word) =>
  `{"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
    "contentVersion": "1.0.0.0", "resources": [], "outputs": {"o": {"type": "string", "value": "[toUpper('${word}')]"}}}`;

function setUp() {
  const service = createService();
  const update = (text, rest = {}) =>
    service.update({
      project: { entry: 'a.json', files: [{ path: 'a.json', text }] },
      lineage: 0,
      generation: 0,
      ...rest,
    });
  return { service, update };
}

test('a result is sent whole once for each workspace, and then as edits', async () => {
  const { update } = setUp();
  expect((await update(templateWith('one'))).result).toContain('"ONE"');
  expect((await update(templateWith('two'))).result).toMatchObject([{ text: 'TWO' }]);
  expect((await update(templateWith('two'), { generation: 1 })).result).toContain('"TWO"');
});

test('a broken text has its own problems, and leaves the last result to be asked about', async () => {
  const { service, update } = setUp();
  await update(templateWith('one'));
  expect(await update('{')).toMatchObject({ stale: true, result: [], diagnostics: [{ severity: 'error' }] });
  expect(service.ask('resultText', [])).toContain('"ONE"');
  expect(service.ask('summary', [])).toMatchObject({ evaluated: false });
});

test('the last result is dropped when the lineage changes', async () => {
  const { service, update } = setUp();
  const { length } = (await update(templateWith('one'))).result;
  expect(await update('{', { lineage: 1 })).toMatchObject({
    stale: false,
    result: [{ start: 0, end: length, text: '' }],
  });
  expect(service.ask('resultText', [])).not.toContain('ONE');
});

const bicepProject = (text) => ({ project: { entry: 'a.bicep', files: [{ path: 'a.bicep', text }] } });

test('a rehearsal changes neither the answers nor the next update', async () => {
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const [rehearsed, plain] = [setUp(), setUp()];
  const text = "output o string = toUpper('one')";
  for (const { update } of [rehearsed, plain]) await update('', bicepProject(text));
  expect(await rehearsed.service.rehearse()).toBe(true);
  expect(rehearsed.service.ask('compiled', [])).toEqual(plain.service.ask('compiled', []));

  // The user types just what the rehearsal had added.
  const next = { ...bicepProject(`${text} `), selection: { file: 'a.bicep', offset: text.indexOf('toUpper') } };
  expect(await rehearsed.update('', next)).toEqual(await plain.update('', next));
});

test.each([
  ['JSON', templateWith('one'), {}],
  ['Bicep that does not compile', '', bicepProject('output o string =')],
])('%s is not rehearsed, nor is the project before it', async (_, text, rest) => {
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const { service, update } = setUp();
  await update('', bicepProject("output o string = 'one'"));
  await update(text, rest);
  expect(await service.rehearse()).toBe(false);
});
