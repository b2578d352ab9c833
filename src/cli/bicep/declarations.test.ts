import { afterAll, describe, expect } from 'vitest';
import { bicepLocator } from '../../workspace/bicep/locate.ts';
import { compiler } from '../testing/command.ts';
import { test } from '../testing/test.ts';
import { BicepCompiler } from './compiler.ts';
import { readBicep } from './read-bicep.ts';

/** Each `at-WORD` is a value that must lead back to the word before its `-`: a key or name on the same line. */
const FILES = {
  'main.bicep': `targetScope = 'subscription'
module early 'net/net.bicep' = {
  name: 'at-name-1'
  scope: resourceGroup('at-scope-2')
  params: {
    given: 'at-given-3'
  }
}
resource group 'Microsoft.Resources/resourceGroups@2024-03-01' = {
  name: 'rg'
  location: 'at-location-4'
}
module plain 'plain.json' = { scope: group } // at-plain-5
`,
  'plain.json': `{"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
    "contentVersion": "1.0.0.0", "resources": [], "variables": {"a": "at-plain-5"}}`,
  'net/net.bicep': `import { shared as mine } from '../lib.bicep'
param given string = 'at-given-6'
var looped = [for i in range(0, 2): 'at-looped-7\${i}']
var settings = {
  list: [
    'first'
    { deep: 'at-deep-8' }
  ]
}
resource top 'Microsoft.Network/virtualNetworks/subnets@2024-05-01' = { name: 'v/at-name-9' }
resource old 'Microsoft.Network/virtualNetworks@2024-05-01' existing = {
  name: 'old'
  resource added 'subnets' = { name: 'at-name-10' }
}
resource net 'Microsoft.Network/virtualNetworks@2024-05-01' = if (given != mine) {
  name: 'v'
  properties: {
    subnets: [for item in looped: {
      name: 'at-name-11\${item}'
    }]
  }
  resource inner 'subnets' = [for item in looped: {
    name: 'at-name-12\${item}'
  }]
}
output result string = 'at-result-13'
`,
  'lib.bicep': `var hidden = 'at-hidden-14'
@export()
var shared = 'at-shared-15\${hidden}'
`,
};
const WITH_SYMBOLIC_NAMES = {
  ...FILES,
  'main.bicep': `${FILES['main.bicep']}func twice(s string) string => 'at-twice-16\${s}'`,
  'net/net.bicep': `${FILES['net/net.bicep']}type size = 'at-size-17'`,
};

describe.skipIf(!compiler)('the way from compiled JSON to Bicep', () => {
  const shared = new BicepCompiler();
  afterAll(() => shared.stop());

  test.for([
    { files: FILES, count: 15, resources: '"resources": [' },
    { files: WITH_SYMBOLIC_NAMES, count: 17, resources: '"resources": {' },
  ])('with $resources', async ({ files, count, resources }, { computer }) => {
    const { workspace } = await readBicep(`${computer.write(files).folder}/main.bicep`, undefined, shared);
    const { path, text } = workspace.template;
    const marks = [...text.matchAll(/at-(\w+)-\d+/g)];
    expect(text).toContain(resources);
    expect(new Set(marks.map(([mark]) => mark)).size).toBe(count);

    for (const { 0: mark, 1: word, index } of marks) {
      const place = bicepLocator(workspace, 'parameters.json')({ file: path, start: index, end: index });
      const rest = (files as Record<string, string>)[place?.file ?? '']?.slice(place?.start);
      expect.soft(rest?.split('\n')[0], mark).toMatch(new RegExp(`^${word}\\b.*${mark}`));
    }
  });
});
