import { expect, expectAccessible, templateOf, test } from '../support/index.ts';

const TEMPLATE = templateOf({
  parameters: { password: { type: 'securestring', defaultValue: 'hunter2' } },
  variables: { copy: [{ name: 'names', count: 3, input: `[concat(toUpper('a"b'), mul(copyIndex('names'), 7))]` }] },
});

const prompt = (playground) => playground.details.getByRole('textbox', { name: 'Expression' });
const result = (playground) => playground.details.getByRole('treeitem').first();

async function enter(playground, expression) {
  await playground.openTab('Console');
  await prompt(playground).fill(expression);
  await prompt(playground).press('Enter');
}

test.beforeEach(async ({ playground }) => {
  await playground.open();
  await playground.setTemplate(TEMPLATE);
});

test('a typed expression is traced in the selected iteration, and can be recalled', async ({ playground, page }) => {
  await playground.placeCaret('mul(');
  await enter(playground, "add(copyIndex('names'), 40)");
  await expect(result(playground)).toContainText('→40');
  await page.keyboard.press('F7');
  await expect(result(playground)).toContainText('→41');
  await expect(playground.details).toContainText('in names[1]');

  await enter(playground, '[div(1, 0)]');
  await expect(result(playground)).toContainText(/zero/);
  await expect(playground.details.getByRole('option')).toHaveText([/div/, /41$/]);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  await expect(prompt(playground)).toHaveValue("add(copyIndex('names'), 40)");
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expectAccessible(page);
  }
});

test('the selection is evaluated by a key, and the caret by the context menu', async ({ playground, page }) => {
  await playground.select(`toUpper('a\\"b')`);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(result(playground)).toContainText('"A\\"B"');
  await playground.placeCaret('mul(');
  await page.keyboard.press('Shift+F10');
  await expect(page.getByRole('menuitem').first()).toContainText('Evaluate in the Console');
  await page.keyboard.press('Home');
  await page.keyboard.press('Enter');
  await expect(result(playground)).toContainText("mul(copyIndex('names'), 7)→0");
});

test('the history forgets a secret that is hidden again', async ({ playground }) => {
  await playground.details.getByText('Reveal secrets').click();
  await enter(playground, "parameters('password')");
  await expect(result(playground)).toContainText('hunter2');
  await enter(playground, '1');
  await playground.details.getByText('Reveal secrets').click();
  await expect(playground.details).not.toContainText('hunter2');
});
