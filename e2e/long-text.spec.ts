import { expect, outputsOf, templateOf, test } from './support/index.ts';

test('a long template still folds after an edit, and the edit survives a reload', async ({ page, playground }) => {
  const metadata = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`note${at}`, 'long '.repeat(160)]));
  await playground.open();
  await playground.setTemplate(templateOf({ outputs: outputsOf({ said: "[toUpper('before')]" }), metadata }));
  await playground.select('before');
  await page.keyboard.type('after');
  await expect(playground.steps.first()).toContainText('"AFTER"');

  const line = playground.input.locator('.view-lines').getByText("'after'");
  await expect(line).toBeVisible();
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.press('ControlOrMeta+0');
  await expect(line).toBeHidden();

  await page.reload();
  await playground.settled();
  expect(await playground.resultText()).toContain('"AFTER"');
});
