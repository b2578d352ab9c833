import { expect, templateOf, test } from '../support/index.ts';
import { expectAccessibleInBothThemes, LARGE, moduleOf, thing } from './support.ts';

test.beforeEach(async ({ playground }) => {
  await playground.open();
  await playground.openTab('Graph');
});

test('the graph shows order, kinds of edge and cycles, and leads to the source', async ({ page, playground }) => {
  const resources = [
    thing('base'),
    thing('named', { dependsOn: ['base'] }),
    thing('reader', { properties: { host: "[reference('base').host]" } }),
    thing('hen', { dependsOn: ['egg'] }),
    thing('egg', { dependsOn: ['hen'] }),
  ];
  await playground.setTemplate(templateOf({ resources }));
  const { result } = playground;
  for (const name of ['named waits for base: explicit', 'reader waits for base: implicit'])
    await expect(result.getByLabel(name, { exact: true })).toBeAttached();
  await expect(result.getByLabel(/in a cycle$/)).toHaveCount(2);
  await expect(
    result
      .getByLabel(/in a cycle$/)
      .first()
      .locator('path'),
  ).toHaveCSS('stroke', 'rgb(189, 33, 48)');

  await result.getByText('reader', { exact: true }).click();
  await expect(playground.trace).toContainText('"reader"');
  const details = result.getByRole('status', { name: 'Selected box' });
  await expect(details).toContainText(/reader: step 2Waits for base because of .*\(implicit\)/);
  await expectAccessibleInBothThemes(page);
  await page.keyboard.press('ArrowLeft');
  await expect(details).toContainText('base: step 1');

  await result.getByRole('button', { name: 'Fill the window' }).click();
  const graph = result.getByRole('application', { name: 'Dependency graph' });
  await expect(graph).toHaveCSS('width', '1280px');
  await graph.press('Enter');
  await expect(playground.trace).toContainText('"base"');
  await expect(graph).not.toHaveCSS('width', '1280px');
});

test('a large deployment opens collapsed, and unfolds by keyboard and by click', async ({ page, playground }) => {
  await playground.setTemplate(LARGE);
  const { result } = playground;
  const boxes = result.locator('.box');
  const details = result.getByRole('status', { name: 'Selected box' });
  await expect(boxes).toHaveText([/^first/, /^outer.*×400/]);
  await result.getByRole('application', { name: 'Dependency graph' }).press('End');
  await page.keyboard.press('Space');
  await expect(details).toContainText('iteration 0 of outer, a collapsed module of 10 items');
  await page.keyboard.press('End');
  await expect(boxes.filter({ hasText: 'm399' })).toBeInViewport();
  expect(await boxes.count()).toBeLessThan(40);

  await result.getByRole('button', { name: 'Expand the module m399' }).click();
  await result.getByRole('button', { name: 'Expand the loop inner' }).click();
  await expect(boxes.filter({ hasText: 'm399-r0' })).toBeInViewport();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Shift+Space');
  await expect(boxes).toHaveText([/^first/, /^outer/]);
});

test('a collapsed module says that it hides a cycle', async ({ playground }) => {
  await playground.setTemplate(
    templateOf({ resources: [moduleOf('knot', [thing('a', { dependsOn: ['b'] }), thing('b', { dependsOn: ['a'] })])] }),
  );
  await playground.result.getByRole('button', { name: 'Collapse the module knot' }).click();
  await expect(playground.result.locator('.box')).toHaveText([/^knot.*cycle/]);
});
