import { expect, outputsOf, templateOf, test } from '../support/index.ts';
import { expectAccessibleInBothThemes, thing } from './support.ts';

test.beforeEach(async ({ playground }) => {
  await playground.open();
  await playground.openTab('Compare');
});

test('a pinned result shows what other parameters change', async ({ page, playground }) => {
  const { result } = playground;
  const template = templateOf({
    parameters: { tier: { type: 'string', defaultValue: 'basic' } },
    resources: [
      thing('same'),
      thing("[parameters('tier')]"),
      thing('plan', { sku: { name: "[toUpper(parameters('tier'))]" } }),
    ],
    outputs: outputsOf({ tier: "[parameters('tier')]" }),
  });
  await playground.setTemplate(template);
  await result.getByRole('button', { name: 'Pin this result' }).press('Enter');
  await expect(result).toContainText('No differences');

  await playground.setParameters('{"tier": {"value": "gold"}}');
  await expect(result).toContainText('1 removed · 1 added · 1 changed · 1 unchanged · outputs differ');
  await expect(result.getByRole('list', { name: 'Differences' }).locator('> li')).toHaveText([
    /^Removed.* basic$/,
    /^Added.* gold$/,
    /^Changed.* plan.*sku\.name: "BASIC" → "GOLD"$/,
    /^ChangedOutputs.*tier: "basic" → "gold"$/,
  ]);
  await expectAccessibleInBothThemes(page);
  await result.getByRole('button', { name: 'sku.name' }).click();
  await expect(playground.trace).toContainText('toUpper');

  await playground.setTemplate('{');
  await expect(result).toContainText('nothing to compare');
  await playground.setTemplate(template);
  await result.getByRole('button', { name: 'Pin again' }).click();
  await expect(result).toContainText('No differences');
  await result.getByRole('button', { name: 'Unpin' }).click();
  await expect(result).toContainText('Nothing is pinned');
});

test('secrets stay masked in a comparison, also while the page reveals them', async ({ playground }) => {
  const { result } = playground;
  const parameters = { password: { type: 'secureString' } };
  const withValue = (value: string) => templateOf({ parameters, resources: [thing('a', { properties: { value } })] });
  await playground.setTemplate(withValue("[parameters('password')]"));
  await playground.setParameters('{"password": {"value": "hunter2"}}');
  await playground.details.getByText('Reveal secrets').click();
  await result.getByRole('button', { name: 'Pin this result' }).click();
  await expect(result).toContainText('No differences');
  await playground.setTemplate(withValue('plain'));
  await expect(result.getByRole('list', { name: 'Differences' })).toContainText('properties.value: •••••• → "plain"');
});
