import { describe, expect } from 'vitest';
import { compiler } from '../testing/command.ts';
import { giving, outputsOf, test } from '../testing/test.ts';

const project = {
  'main.bicep': `param word string = 'default'
module cut 'parts/cut.bicep' = { name: 'cut', params: { word: word } }
output tail string = cut.outputs.tail`,
  'parts/cut.bicep': 'param word string\n\noutput tail string = substring(word, 3)',
};

describe('finding the compiler', () => {
  const env = { ARM_PLAYGROUND_BICEP: undefined };

  test('with none, the command says how to get one', async ({ computer }) => {
    const result = await computer.write(project).run('eval main.bicep', { env });
    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('az bicep install') });
  });

  test.skipIf(!compiler).for(['../bin/bicep', '../azure/bin/bicep'])('%s is found', async (path, { computer }) => {
    computer.write(project).program(path, `exec '${compiler}' "$@"`);
    expect(outputsOf(await computer.run('eval main.bicep --format json', { env }))).toEqual({ tail: 'ault' });
  });

  test('one that stops at once gives a message', async ({ computer }) => {
    computer.write(project).program('../bin/bicep', 'exit 1');
    const result = await computer.run('eval main.bicep', { env });
    expect(result).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^error: The Bicep compiler failed.*\n$/),
    });
  });
});

describe.skipIf(!compiler)('Bicep', () => {
  test.for([
    'env/dev.bicepparam',
    'main.bicep -p env/dev.bicepparam',
    'main.bicep -p none.bicepparam',
    'main.bicep -p dev.json',
    't.json -p t.bicepparam',
  ])('eval %s', async (args, { computer }) => {
    computer.write(project).write({
      'env/dev.bicepparam': "using '../main.bicep'\nparam word = toLower('DEVELOP')",
      'none.bicepparam': "using none\nparam word = 'develop'",
      'dev.json': '{"word": {"value": "develop"}}',
      't.json': giving({ tail: "[substring(parameters('word'), 3)]" }, { parameters: { word: { type: 'string' } } }),
      't.bicepparam': "using 't.json'\nparam word = 'develop'",
    });
    expect(outputsOf(await computer.run(`eval ${args} --format json`))).toEqual({ tail: 'elop' });
  });

  test('parameters for another template are refused', async ({ computer }) => {
    computer.write(project).write({ 'p.bicepparam': "using 'parts/cut.bicep'" });
    expect((await computer.run('eval main.bicep -p p.bicepparam')).stderr).toContain('is for parts/cut.bicep');
  });

  test('a compile error is shown in its file', async ({ computer }) => {
    const { status, stdout } = await computer
      .write(project)
      .write({ 'parts/cut.bicep': '\nvar a = nope' })
      .run('eval main.bicep');
    expect(status).toBe(1);
    expect(stdout).toMatch(/^parts\/cut\.bicep:2:9: error BCP057.*\n {2}2 \| var a = nope\n {4}\| {9}\^{4}$/m);
  });

  test('an evaluation error is shown at the declaration it came from', async ({ computer }) => {
    const { status, stdout } = await computer.write(project).run('eval main.bicep word=a');
    expect(status).toBe(1);
    expect(stdout).toMatch(/^parts\/cut\.bicep:3:8: error.*\n.*output tail string = substring\(word, 3\)/m);
  });
});
