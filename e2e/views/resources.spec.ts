import { expect, templateOf, test } from '../support/index.ts';
import { expectAccessibleInBothThemes, LARGE, moduleOf, thing } from './support.ts';

test.beforeEach(async ({ playground }) => {
  await playground.open();
  await playground.openTab('Resources');
});

test('resources are listed by scope and module, and lead to their source', async ({ page, playground }) => {
  const resources = [
    thing('near'),
    thing('off', { condition: '[equals(1, 2)]' }),
    moduleOf('away', [thing('far')], { resourceGroup: 'other-rg' }),
  ];
  await playground.setTemplate(templateOf({ resources }));
  const rows = playground.result.getByRole('treeitem');
  await expect(rows).toHaveText([
    /^Resource group demo-rg1 resource$/,
    /^near.*demo-rg\/providers\/Contoso.Shop\/things\/near$/,
    /skipped.*condition is false: \[equals\(1, 2\)\]/,
    /^Resource group other-rg/,
    /^away/,
    /^far.*other-rg\/providers\/Contoso.Shop\/things\/far$/,
  ]);
  await rows.last().click();
  await expect(playground.trace).toContainText('"far"');
  await expectAccessibleInBothThemes(page);
  await page.keyboard.press('ControlOrMeta+C');
  await expect.poll(() => playground.clipboard()).toMatch(/^\/subscriptions\/.*\/things\/far$/);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await expect(rows).toHaveCount(5);
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(playground.trace).toContainText('"near"');

  await playground.result.getByRole('button', { name: 'Copy 2 ids' }).click();
  await expect.poll(() => playground.clipboard()).toMatch(/^\S+\/near\n\S+\/far$/);
  await playground.result.getByText('Skipped', { exact: true }).click();
  await expect(rows.filter({ hasText: 'skipped' })).toHaveCount(0);
});

test('4,000 resources are searched and scrolled with few rows in the page', async ({ page, playground }) => {
  await playground.setTemplate(LARGE);
  const rows = playground.result.getByRole('treeitem');
  await expect(rows.first()).toContainText('4,001 resources');
  await playground.result.getByRole('tree').press('End');
  await expect(rows.filter({ hasText: 'm399-r9' })).toBeInViewport();
  expect(await rows.count()).toBeLessThan(40);
  await playground.result.getByRole('searchbox').fill('R7 m250');
  await expect(rows).toHaveText([/^Resource group/, /^m250/, /^m250-r7/]);
  await page.keyboard.type('x');
  await expect(playground.result).toContainText('No resource matches');
});
