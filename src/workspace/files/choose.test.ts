import { describe, expect, it } from 'vitest';
import { parametersFile, templateWith } from '../testing/workspaces.ts';
import { workspaceOf } from '../workspace.ts';
import { addFiles, rearrange } from './add.ts';
import { arrange, filesOf, suggestMain, suggestParameters } from './choose.ts';

const T = templateWith({ site: { type: 'string' } });
const P = parametersFile({ site: 'shop' });
const OTHER = parametersFile({ size: 'large' });
const COMPILED = templateWith({}, { metadata: { _generator: {} } });
const linking = (path) => templateWith({}, { resources: [{ properties: { templateLink: { relativePath: path } } }] });
const list = (texts) => Object.entries(texts).map(([path, text]) => ({ path, text }));
const paths = (files) => files.map(({ path }) => path);

function opened(texts) {
  const files = list(texts);
  const main = suggestMain(files);
  return workspaceOf('', arrange(files, { main, parameters: suggestParameters(files, main) }));
}

describe('the files that are chosen', () => {
  it.each([
    [
      { 'a.json': T, 'azuredeploy.json': T, 'azuredeploy.parameters.json': P },
      'azuredeploy.json',
      'azuredeploy.parameters.json',
    ],
    [{ 'main.json': T, 'root.json': linking('main.json') }, 'root.json', undefined],
    [{ 'nested/main.json': T, 'shop.json': T }, 'shop.json', undefined],
    [{ 'tests/main.json': linking('../src/shop.json'), 'src/shop.json': T }, 'src/shop.json', undefined],
    [{ 'main.json': T, 'a.json': OTHER, 'env/dev.json': P }, 'main.json', 'env/dev.json'],
    [{ 'main.json': T, 'a.json': OTHER, 'b.json': OTHER }, 'main.json', undefined],
    [{ 'template.json': T, 'parameters.json': OTHER }, 'template.json', 'parameters.json'],
    [{ 'main.json': T.slice(0, -3), 'p.json': P.slice(0, -3) }, 'main.json', 'p.json'],
    [{ 'a.bicep': '', 'z.bicep': "module a 'a.bicep' = {}", 'z.json': COMPILED }, 'z.bicep', undefined],
    [
      { 'main.bicep': '', 'a.bicepparam': "using 'a.bicep'", 'env/b.bicepparam': "using '../main.bicep'" },
      'main.bicep',
      'env/b.bicepparam',
    ],
    [{ 'main.bicep': 'param site string', 'a.json': OTHER, 'b.json': P }, 'main.bicep', 'b.json'],
  ])('are the likely ones: %#', (texts, main, parameters) => {
    expect(filesOf(opened(texts))[1]).toEqual({ main, parameters });
  });

  it('leave Bicep with what it loads, and with the JSON that was compiled from it', () => {
    const { bicep, template, files } = opened({
      'main.bicep': "var a = loadTextContent('run.sh')",
      'run.sh': 'ls',
      'azuredeploy.json': COMPILED,
      'other/a.json': T,
    });
    expect([paths(bicep.files), template.text, paths(files)]).toEqual([
      ['main.bicep', 'run.sh'],
      COMPILED,
      ['other/a.json'],
    ]);
  });

  it('can be changed and changed back, and no text is lost', () => {
    const first = opened({ 'main.bicep': '', 'main.json': T, 'parameters.json': P, 'z/prod.json': OTHER });
    const choose = (workspace, choice) => ({ ...workspace, ...rearrange(workspace, filesOf(workspace)[0], choice) });
    const second = choose(first, { main: 'main.json', parameters: 'z/prod.json' });
    expect(second).toMatchObject({ template: { text: T }, parameters: OTHER, bicep: undefined });
    const third = choose(second, { main: 'main.bicep', parameters: './parameters.json' });
    expect([
      third.parameters,
      filesOf(third)[0]
        .map(({ text }) => text)
        .sort(),
    ]).toEqual([P, ['', T, P, OTHER].sort()]);
  });
});

describe('a file that is added', () => {
  it('goes where the template looks for it', () => {
    const { files } = addFiles(workspaceOf(T), list({ 'db.json': T, 'x.json': T }), ['https://a.test/nested/DB.json']);
    expect(paths(files)).toEqual(['https://a.test/nested/DB.json', 'x.json']);
  });

  it('becomes the parameters file, and the earlier one stays as a file', () => {
    const result = addFiles(workspaceOf(T, { parameters: OTHER }), list({ 'prod.json': P }), []);
    expect([result.parameters, result.files.map(({ text }) => text)]).toEqual([P, [OTHER]]);
  });

  it('joins the Bicep as a module, and the compiled JSON stays', () => {
    const bicep = { entry: 'main.bicep', files: list({ 'main.bicep': "module a 'a.bicep' = {}" }) };
    const result = addFiles(workspaceOf(COMPILED, { bicep }), list({ 'a.bicep': '' }), []);
    expect([paths(result.bicep.files), result.template.text, result.files]).toEqual([
      ['main.bicep', 'a.bicep'],
      COMPILED,
      [],
    ]);
  });
});
