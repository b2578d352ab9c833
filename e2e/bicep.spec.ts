import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { compiler, Computer } from '../src/cli/testing/command.ts';
import { expect, expectAccessible, templateOf, test as base, type Playground } from './support/index.ts';

const test = base.extend<{ computer: Computer }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  computer: async ({}, use) => {
    const computer = new Computer();
    await use(computer);
    await computer.dispose();
  },
});

const MAIN = `param word string = 'playground'
module cut 'parts/cut.bicep' = { name: 'cut', params: { word: word } }
output tail string = toUpper(cut.outputs.tail)
`;
const CUT = 'param word string\n\noutput tail string = substring(word, 4)\n';
const PROJECT = { 'main.bicep': MAIN, 'parts/cut.bicep': CUT };

const statusOf = ({ page }: Playground) => page.getByRole('status', { name: 'Bicep compiler' });
const errorMarkers = ({ input }: Playground) => input.locator('.monaco-editor:visible .squiggly-error');
const expectResult = (playground: Playground, text: string) =>
  expect.poll(() => playground.resultText()).toContain(text);

function requestsToApi({ page }: Playground): string[] {
  const urls: string[] = [];
  page.on('request', (request) => request.url().includes('/api/') && urls.push(request.url()));
  return urls;
}

test.describe('with the compiler', () => {
  test.skip(!compiler, 'No Bicep compiler was found.');
  test.slow();

  test('pasted Bicep compiles as it is typed, with its module, markers and JSON', async ({
    playground,
    page,
    computer,
  }) => {
    await playground.open((await computer.serve()).address);
    await playground.setTemplate(MAIN);
    await expect(page.getByRole('tab', { name: /Bicep/ })).toHaveAttribute('aria-selected', 'true');
    await expect(errorMarkers(playground).first()).toBeVisible();

    await page.getByRole('button', { name: 'add parts/cut.bicep' }).click();
    await playground.replaceText(CUT);
    await expectResult(playground, '"GROUND"');
    await expect.poll(() => playground.colourOf(/^output$/)).not.toBe(await playground.colourOf(/^substring$/));
    await expectAccessible(page);

    await playground.select('4');
    await page.keyboard.type('nope');
    await expect(statusOf(playground)).toContainText('parts/cut.bicep:3');
    await expect(errorMarkers(playground)).toBeVisible();
    await expectResult(playground, '"GROUND"');

    await playground.select('nope');
    await page.keyboard.type('7');
    await expectResult(playground, '"UND"');
    await playground.openTab('Template');
    expect(await playground.editorText()).toContain("substring(parameters('word'), 7)");
  });

  test('dropped Bicep compiles, and an evaluation error leads to its declaration', async ({
    playground,
    page,
    computer,
  }) => {
    await playground.open((await computer.serve()).address);
    const files = {
      'main.bicep': MAIN.replace('parts/', ''),
      'cut.bicep': CUT,
      'main.bicepparam': "using 'main.bicep'\nparam word = 'a'",
    };
    const dataTransfer = await page.evaluateHandle((texts) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await playground.input.dispatchEvent('drop', { dataTransfer });

    await page.getByRole('button', { name: 'Go to output tail in cut.bicep:3' }).click();
    await expect(page.getByLabel('Bicep file')).toHaveValue('cut.bicep');
    await expect(errorMarkers(playground)).toBeVisible();
    expect(await playground.selectedText()).toBe('tail');
    await expect(playground.trace).toContainText('substring');
  });

  test('JSON pasted over the Bicep becomes the template', async ({ playground, page, computer }) => {
    await playground.open((await computer.serve()).address);
    await playground.setTemplate("output a string = 'from Bicep'");
    await expectResult(playground, 'from Bicep');
    await playground.replaceText(templateOf({ outputs: { a: { type: 'string', value: 'from JSON' } } }));
    await expectResult(playground, 'from JSON');
    await page.getByRole('button', { name: 'Undo' }).click();
    await expectResult(playground, 'from Bicep');
  });

  test("a link's Bicep is compiled only after the user agrees", async ({ playground, page, computer }) => {
    const { address } = await computer.write(PROJECT).serve();
    const requests = requestsToApi(playground);
    await page.clock.install();
    await playground.open((await computer.run(`link main.bicep --site ${address}`)).stdout);
    await playground.replaceText(MAIN.replace('toUpper', 'toLower'));
    await page.clock.runFor(5000);
    await expectResult(playground, '"GROUND"');
    expect(requests).toEqual([]);

    await page.getByRole('button', { name: 'Compile it' }).click();
    await expectResult(playground, '"ground"');
    await expect(statusOf(playground)).toHaveText('Compiled');
    expect(requests).toHaveLength(1);
  });

  test('on a static host a link with Bicep opens, and says how to edit it', async ({
    playground,
    page,
    computer,
    baseURL,
  }) => {
    const requests = requestsToApi(playground);
    await playground.open((await computer.write(PROJECT).run(`link main.bicep --site ${baseURL}`)).stdout);
    await expectResult(playground, '"GROUND"');
    await playground.replaceText('var other = 1');
    expect(await playground.editorText()).toBe(MAIN);
    await expect(playground.input.getByRole('status')).toContainText('arm-playground serve');
    await expectAccessible(page);
    expect(requests).toEqual([]);
  });

  test('`open` follows a Bicep module on disk, through an error and back', async ({ playground, computer }) => {
    await playground.open((await computer.write(PROJECT).serve('open main.bicep --no-browser')).address);
    await expectResult(playground, '"GROUND"');
    computer.write({ 'parts/cut.bicep': CUT.replace('4', 'nope') });
    await expect(statusOf(playground)).toContainText('Not compiled: parts/cut.bicep:3');
    await expectResult(playground, '"GROUND"');
    computer.write({ 'parts/cut.bicep': CUT.replace('4', '7') });
    await expectResult(playground, '"UND"');
    await expect(statusOf(playground)).toHaveText('Compiled');
  });
});

test('`open` follows a linked template on disk, and keeps what was typed in the page', async ({
  playground,
  computer,
}) => {
  const properties = { mode: 'Incremental', templateLink: { relativePath: 'part.json' } };
  const main = templateOf({
    resources: [{ type: 'Microsoft.Resources/deployments', apiVersion: '2025-04-01', name: 'part', properties }],
  });
  const part = (word: string) => templateOf({ outputs: { a: { type: 'string', value: `[concat('${word}', '!')]` } } });
  computer.write({ 'main.json': main, 'part.json': part('first') });
  await playground.open((await computer.serve('open main.json --no-browser')).address);
  await expectResult(playground, 'first!');

  await playground.setTemplate(main.replace('"part"', '"renamed"'));
  computer.write({ 'part.json': part('second') });
  await expectResult(playground, 'second!');
  await expectResult(playground, 'renamed');

  rmSync(join(computer.folder, 'main.json'));
  await expect(playground.toasts).toContainText('no such file');
  computer.write({ 'main.json': main.replace('"part"', '"restored"') });
  await expectResult(playground, 'restored');
});

test('Bicep pasted on a static host stays, with the command that compiles it', async ({ playground, page }) => {
  const requests = requestsToApi(playground);
  await playground.open();
  await playground.setTemplate(MAIN);
  await expect(page.getByText('This site cannot compile Bicep')).toContainText('arm-playground serve');
  expect([await playground.editorText(), requests]).toEqual([MAIN, []]);
});

test('served without a compiler, the page says how to get one', async ({ playground, computer }) => {
  await playground.open((await computer.serve('serve', { env: { ARM_PLAYGROUND_BICEP: undefined } })).address);
  await playground.setTemplate(MAIN);
  await expect(playground.input.getByRole('alert').filter({ hasText: 'az bicep install' })).toBeVisible();
});
