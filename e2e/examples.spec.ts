import { expect, test } from './support/index.ts';

test.beforeEach(({ playground }) => playground.open());

test('a scope taken from a module output is one error, with the value it would have had', async ({ playground }) => {
  await playground.openExample('Scope from a module’s output');
  await expect(playground.problems).toHaveCount(1);
  await expect(playground.problems).toContainText('rg-shop');
  await expect(playground.problems).toContainText('at validation');
  await playground.problems.click();
  expect(await playground.selectedText()).toContain("reference('group')");
});

test('an index out of bounds is one error for four iterations, and the others still show', async ({ playground }) => {
  await playground.openExample('Loop index out of bounds');
  await expect(playground.problems).toHaveCount(1);
  await expect(playground.problems).toContainText('iterations 2 to 5');
  expect(await playground.resultText()).toMatch(/q60\/default\/box0[^]*q61\/default\/box1/);

  await playground.problems.click();
  await expect(playground.trace).toContainText('containers[2]');
  const failing = playground.trace.getByRole('treeitem', { selected: true });
  await expect(failing).toContainText('range(0,');
  await expect(failing.getByRole('img', { name: 'error' })).toBeVisible();
});

test('the repaired loop has ten resources', async ({ playground }) => {
  await playground.openExample('Loop index repaired');
  await expect(playground.details).toContainText('10 resources');
  await expect(playground.problems).toHaveCount(0);
});

test('the trace crosses modules, and an existing resource stays unknown with its reason', async ({ playground }) => {
  await playground.openExample('Chain of module outputs');
  await expect(playground.steps.first()).toContainText('/subscriptions/');
  await playground.openAllSteps();
  await expect(playground.steps.filter({ hasText: "format('vnet-{0}'" }).first()).toContainText('"vnet-shop"');

  await playground.placeCaret("parameters('logsId')");
  await expect(playground.steps.first()).toContainText('unknown');
  await expect(playground.trace.getByRole('group', { name: 'Selected step' })).toContainText('logs');
  await expect(playground.result.locator('.kind-unknown').first()).toBeVisible();
});

test('the trace goes through lambda calls into a user function', async ({ playground }) => {
  await playground.openExample('Lambdas and user functions');
  await playground.openAllSteps();
  await expect(playground.steps.filter({ hasText: "format('snet-{0}'" })).toContainText(['"snet-app"', '"snet-data"']);
});

test('secrets are masked until revealed, and masked again even in a stale result', async ({ playground, page }) => {
  const secret = 'only-an-example';
  await playground.openExample('Secrets');
  await expect(playground.steps.first()).toContainText('secret');
  await playground.openAllSteps();
  await expect(playground.trace).not.toContainText(secret);
  expect(await playground.resultText()).not.toContain(secret);

  await page.getByText('Reveal secrets', { exact: true }).click();
  expect(await playground.resultText()).toContain(secret);

  await playground.select('"variables":');
  await page.keyboard.press('Delete');
  await expect(playground.result).toContainText('Stale');
  await page.getByText('Reveal secrets', { exact: true }).click();
  await expect(playground.result).toContainText('No result');
  await expect(playground.trace).not.toContainText(secret);
});

test('a loop that evaluates twice shows its second pass', async ({ playground }) => {
  await playground.openExample('A loop that evaluates twice');
  await expect(playground.trace).toContainText('second pass');
});
