import { describe, expect, it } from 'vitest';
import { parametersFile, templateWith } from '../testing/workspaces.ts';
import { suggestEntry, withEntry } from './choose.ts';

const T = templateWith({ site: { type: 'string' } });
const P = parametersFile({ site: 'shop' });
const OTHER = parametersFile({ size: 'large' });
const COMPILED = templateWith({}, { metadata: { _generator: {} } });
const linking = (path) => templateWith({}, { resources: [{ properties: { templateLink: { relativePath: path } } }] });
const list = (texts) => Object.entries(texts).map(([path, text]) => ({ path, text }));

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
    [{ 'hub-regions.bicep': 'param regions array', 'hub.bicep': '' }, 'hub.bicep', undefined],
    [{ 'main.bicep': 'param site string', 'a.json': OTHER, 'b.json': P }, 'main.bicep', 'b.json'],
  ])('are the likely ones: %#', (texts, main, parameters) => {
    const files = list(texts);
    expect(withEntry(files, suggestEntry(files))).toEqual({ entry: main, parametersFile: parameters, files });
  });
});
