import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { moduleOf } from '../../../bench/generated.ts';
import { giving, linking, outputsOf, test } from '../testing/test.ts';

const passing = (sections: object) => giving({ word: "[reference('linked').outputs.word.value]" }, sections);
const leaf = giving({ word: 'private' });
const unknown = { word: { $unknown: expect.any(String) } };

test('linked templates are read from disk, each relative to the one that links it', async ({ computer }) => {
  computer.write({
    'app/main.json': passing(linking('parts/a.json')),
    'app/parts/a.json': giving({ word: "[reference('b').outputs.word.value]" }, linking('../../shared/b.json', 'b')),
    'shared/b.json': leaf,
  });
  expect(outputsOf(await computer.run('eval app/main.json --format json'))).toEqual({ word: 'private' });
});

test.for(['', ' --template-uri https://example.com/v1/main.json?sig=1'])(
  "an address built from the template's own is read from disk:%s",
  async (flags, { computer }) => {
    const templateLink = { uri: "[uri(deployment().properties.templateLink.uri, 'parts/a.json')]" };
    computer.write({
      'main.json': passing({ resources: [moduleOf('linked', { templateLink })] }),
      'parts/a.json': leaf,
    });
    expect(outputsOf(await computer.run(`eval main.json --format json${flags}`))).toEqual({ word: 'private' });
    expect(computer.arm.requests).toEqual([]);
  },
);

test('a linked template is not mistaken for an earlier one of the same name', async ({ computer }) => {
  const beside = (name: string, path: string) => ({
    resources: [
      moduleOf(name, { templateLink: { uri: `[uri(deployment().properties.templateLink.uri, '${path}')]` } }),
    ],
  });
  computer.write({
    'main.json': passing(beside('linked', 'a/part.json')),
    'a/part.json': giving({ word: "[reference('b').outputs.word.value]" }, beside('b', 'b/part.json')),
    'a/b/part.json': giving({ word: "[reference('c').outputs.word.value]" }, beside('c', 'a/part.json')),
    'a/b/a/part.json': leaf,
  });
  expect(outputsOf(await computer.run('eval main.json --format json'))).toEqual({ word: 'private' });
});

test('an error in a linked template is shown in its file', async ({ computer }) => {
  computer.write({ 'app/main.json': passing(linking('a.json')), 'app/a.json': giving({ word: '[div(1, 0)]' }) });
  expect((await computer.run('eval app/main.json')).stdout).toMatch(/^app\/a\.json:8:\d+: error.*\n.*div\(1, 0\)/m);
});

test.for([
  ['../outside.json', 'which --root changes'],
  ['shortcut.json', 'which --root changes'],
  ['tokens.json', 'not an ARM template'],
  ['folder', 'not an ARM template'],
  ['missing.json', 'no such file'],
])('%s is not read', async ([path, reason], { computer }) => {
  computer.write({
    'main.json': passing(linking(path!)),
    '../outside.json': leaf,
    'tokens.json': '{"token": "private"}',
    'folder/a.json': leaf,
  });
  symlinkSync('../outside.json', join(computer.folder, 'shortcut.json'));
  const result = await computer.run('eval main.json --format json');
  expect(result.stderr).toContain(reason);
  expect(outputsOf(result)).toEqual(unknown);
});

test('--root and an enclosing repository widen what may be read', async ({ computer }) => {
  computer.write({ 'main.json': passing(linking('../outside.json')), '../outside.json': leaf });
  expect(outputsOf(await computer.run('eval main.json --format json --root ..'))).toEqual({ word: 'private' });
  computer.write({ '../.git/HEAD': '' });
  expect(outputsOf(await computer.run('eval main.json --format json'))).toEqual({ word: 'private' });
});

test('the home folder is never the root by default', async ({ computer }) => {
  computer.write({ 'downloads/main.json': passing(linking('../mine.json')), 'mine.json': leaf });
  const result = await computer.run('eval downloads/main.json --format json', { env: { HOME: computer.folder } });
  expect(outputsOf(result)).toEqual(unknown);
});
