import { chooseFiles, folderOf } from '../sharing/support.ts';
import { expect, expectAccessible, templateOf, test, type Playground } from '../support/index.ts';

const PROJECT = {
  'main.bicep': `param envs string[]
@description('Where everything goes.')
param location string = resourceGroup().location

var prefixes = loadJsonContent('prefixes.json')
var token = take(uniqueString('main'), 5)

module app 'parts/app.bicep' = [for env in envs: {
  name: 'app-\${env}'
  params: { name: '\${prefixes.vault}\${env}-\${token}', isLive: env == 'live' }
}]

output last string = app[1].outputs.shout
`,
  'main.bicepparam': "using 'main.bicep'\n\nparam envs = ['test', 'live']\n",
  'prefixes.json': '{ "site": "app-", "vault": "kv-" }',
  'parts/app.bicep': `param name string
param isLive bool

resource identity 'Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31' = {
  name: name
  location: isLive ? 'westeurope' : 'uksouth'
}

resource lock 'Microsoft.Authorization/locks@2020-05-01' = if (isLive) {
  name: 'keep'
  scope: identity
  properties: { level: 'CanNotDelete' }
}

output shout string = toUpper(identity.name)
`,
};

const COMPILERS_OWN = /\b(parameters|variables|format|createObject|copyIndex|tryGet|reference)\(|\$fxv/;

async function openProject(playground: Playground) {
  await playground.open();
  await chooseFiles(playground, () => playground.chooseFromMenu('File', /folder/i), folderOf(PROJECT));
  await expect.poll(() => playground.hints()).toContain("'end65'");
}

const dimmed = async ({ input }: Playground) =>
  (await input.locator('.not-run').allTextContents()).join('').replace(/\s+/g, ' ');

const openTabName = ({ input }: Playground) => input.getByRole('tab', { selected: true });

test('a trace crosses files, and a module shows the deployment that it came from', async ({ playground, page }) => {
  await openProject(playground);
  await playground.placeCaret('shout');
  await expect(playground.steps.first()).toContainText("'KV-LIVE-END65'");
  await playground.openAllSteps();
  for (const file of ['app.bicep', 'prefixes.json', 'main.bicepparam'])
    await expect(playground.trace.locator('.trace-file', { hasText: file }).first()).toBeAttached();
  await expect(playground.trace).not.toContainText(COMPILERS_OWN);

  await playground.steps.filter({ hasText: 'toUpper(identity.name)' }).click();
  await page.keyboard.press('Enter');
  await expect(openTabName(playground)).toHaveText('app.bicep');
  const deployment = playground.input.getByRole('combobox', { name: 'Deployment' });
  await expect(deployment).toHaveValue('1');
  await expect.poll(() => playground.hints()).toContain("'KV-LIVE-END65'");
  await expect.poll(() => dimmed(playground)).toBe("'uksouth'");

  await deployment.selectOption('0');
  await expect.poll(() => playground.hints()).toContain("'KV-TEST-END65'");
  await expect.poll(() => dimmed(playground)).toMatch(/^'westeurope'.*CanNotDelete/);
  await playground.evaluateInConsole("'${name} ${isLive}'");
  await expect(playground.consoleResult).toContainText("'kv-test-end65 False'");
  await expectAccessible(page);
});

test('the views use symbolic names, and lead to lines of Bicep', async ({ playground, page }) => {
  const { result } = playground;
  await openProject(playground);
  await playground.openTab('Resources');
  await expect(result.getByRole('treeitem').filter({ hasText: 'app[1] app-live' })).toBeVisible();
  await result.getByRole('treeitem').filter({ hasText: 'identity kv-live-end65' }).click();
  expect(await playground.selectedText()).toMatch(/^resource identity|^ +name: name/);
  await expect(playground.trace).toContainText('kv-live-end65');

  await playground.openTab('Graph');
  await expect(result.getByLabel('lock waits for identity', { exact: false })).toBeAttached();

  await playground.openTab('Compare');
  await result.getByRole('button', { name: 'Pin this result' }).click();
  await expect(result).toContainText('No differences');
  await playground.select('uksouth');
  await page.keyboard.type('ukwest');
  await playground.openTab('Template');
  await expect(result.getByRole('list', { name: 'Differences' })).toContainText('app[0] › identity');
  await result.getByRole('button', { name: 'location', exact: true }).click();
  expect(await playground.selectedText()).toContain('location: isLive');
  await expect(playground.steps.first()).toContainText("'ukwest'");
});

test('hover, completion, signatures and definitions know Bicep and its other files', async ({ playground, page }) => {
  const { keyboard } = page;
  const accept = async (name: string) => {
    await expect(page.locator('.suggest-widget.visible .monaco-list-row.focused')).toContainText(name);
    await keyboard.press('Enter');
  };
  await openProject(playground);
  await playground.placeCaret('uniqueString');
  await keyboard.press('ControlOrMeta+K');
  await keyboard.press('ControlOrMeta+I');
  await expect(page.locator('.monaco-hover:visible')).toContainText(/'end655uvglnfe'.*uniqueString\(/);

  await keyboard.press('ControlOrMeta+End');
  await keyboard.type('output again string = padLe');
  await accept('padLeft');
  await expect(page.locator('.parameter-hints-widget.visible')).toContainText('padLeft(');
  await keyboard.type('app[0].outp');
  await accept('outputs');
  await keyboard.type('.sh');
  await accept('shout');
  await keyboard.type(', 14');
  await expect.poll(() => playground.resultText()).toContain(' KV-TEST-END65');

  await playground.placeCaret('shout');
  await keyboard.press('F12');
  await expect(openTabName(playground)).toHaveText('app.bicep');
  expect(await playground.selectedText()).toContain('shout');

  await playground.select("'CanNotDelete' }");
  await keyboard.press('Delete');
  await keyboard.type("'ReadOnly', not");
  await accept('notes');
  await keyboard.type("'x' }");
  await expect.poll(() => playground.resultText()).toMatch(/ReadOnly[^]*notes/);
});

test('an answer that comes late does not stand in for the word that is being typed', async ({ playground, page }) => {
  await playground.open();
  await playground.focusEditor();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('output again ');
  await playground.settled();
  const slowWorker = await page.evaluateHandle(() => {
    const send = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (...message) {
      held.push(() => send.apply(this, message));
    };
    return () => {
      Worker.prototype.postMessage = send;
      held.forEach((deliver) => deliver());
    };
  });
  await page.keyboard.type('s');
  await page.keyboard.press('Control+Space');
  await page.keyboard.type('tring = padLe');
  await slowWorker.evaluate((catchUp) => catchUp());
  await expect(page.locator('.suggest-widget.visible .monaco-list-row.focused')).toContainText('padLeft');
});

test('while the text does not compile the result is stale, and no hint is left in a word', async ({
  playground,
  page,
}) => {
  await playground.open();
  await expect.poll(() => playground.hints()).toContain("'shopishoxo'");
  await expect.poll(() => playground.colourOf(/^resource$/)).not.toBe(await playground.colourOf(/^toLower$/));
  await playground.select('6)');
  await page.keyboard.type('six)');
  await expect(playground.result).toContainText('Stale');
  await expect(playground.problems).toContainText('six');
  expect(await playground.resultText()).toContain('shopishoxotest');
  await expect(playground.input.locator('[data-stale-hints]')).toBeVisible();

  await playground.replaceText(`${'var somethingMuchLongerThanBefore = undeclaredNameOfSomething\n'.repeat(20)}`);
  await expect(playground.problems.first()).toBeVisible();
  expect([await playground.hints(), await dimmed(playground)]).toEqual(['', '']);

  await playground.replaceText('// nothing yet\n');
  await expect(playground.trace).toContainText('Nothing to trace here');
  await playground.replaceText('var unfinished =');
  await expect(playground.trace).toContainText('No trace for this text');
});

test('the tints and the copied value follow the typing', async ({ playground, page }) => {
  const tinted = async (pane = playground.input) => (await pane.locator('.tint-step').allTextContents()).join('');
  await playground.open();
  await playground.setTemplate("output loud string = toUpper('ping')\n");
  await playground.select("toUpper('ping");
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type('-pong');
  await expect.poll(tinted).toBe("toUpper('ping-pong')");
  await expect.poll(() => tinted(playground.result)).toBe('"PING-PONG"');
  await playground.trace.getByRole('button', { name: 'Copy the value' }).click();
  await expect.poll(() => playground.clipboard()).toContain('PING-PONG');
});

test('a link to JSON does not load the compiler', async ({ playground, cleanBrowser, page }) => {
  const scriptsOf = async (browser: Playground, address?: string) => {
    const scripts = new Set<string>();
    browser.page.context().on('request', (request) => scripts.add(request.url()));
    await browser.open(address);
    return [...scripts].filter((url) => /\/assets\/bicep[^/]*\.js$/.test(url));
  };
  expect(await scriptsOf(playground)).not.toEqual([]);
  await playground.setTemplate(templateOf({}));
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  await page.getByRole('button', { name: 'Copy link' }).click();
  await expect.poll(() => playground.clipboard()).toContain('#');
  expect(await scriptsOf(await cleanBrowser(), await playground.clipboard())).toEqual([]);
});

test('the three situations are explained in Bicep', async ({ playground, page }) => {
  await playground.open();
  await playground.openExample('Scope from a module’s output', 'Bicep');
  await expect(playground.problems).toHaveCount(1);
  await playground.problems.click();
  expect(await playground.selectedText()).toContain('group.outputs');
  await expect(playground.problems).not.toContainText(COMPILERS_OWN);

  await playground.openExample('Loop index out of bounds', 'Bicep');
  await expect(playground.problems).toHaveCount(1);
  await expect(playground.problems).toContainText('iterations 2 to 5');
  await expect(playground.problems).not.toContainText(COMPILERS_OWN);
  await playground.problems.click();
  expect(await playground.selectedText()).toBe('services[i]');
  await page.keyboard.insertText('services[i % accountCount]');
  await expect(playground.details).toContainText('No problems · 10 resources');

  await playground.openExample('Chain of module outputs', 'Bicep');
  await expect(playground.steps.first()).toContainText('/subscriptions/');
  await playground.openAllSteps();
  await expect(playground.steps.filter({ hasText: "'vnet-${app}'" }).first()).toContainText("'vnet-shop'");
  await playground.placeCaret('customerId');
  await expect(playground.steps.first()).toContainText('unknown');
  await expect(playground.trace).not.toContainText(COMPILERS_OWN);
});
