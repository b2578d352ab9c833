import type { Page } from '@playwright/test';
import { expect, expectAccessible, templateOf } from '../support/index.ts';

export const thing = (name: string, rest = {}) => ({
  type: 'Contoso.Shop/things',
  apiVersion: '2024-01-01',
  name,
  ...rest,
});

export const moduleOf = (name: string, resources: object[], rest = {}) => ({
  type: 'Microsoft.Resources/deployments',
  apiVersion: '2022-09-01',
  name,
  ...rest,
  properties: {
    mode: 'Incremental',
    expressionEvaluationOptions: { scope: 'inner' },
    template: JSON.parse(templateOf({ resources })),
  },
});

/** 400 modules of 10 resources each. */
export const LARGE = templateOf({
  resources: [
    thing('first'),
    moduleOf(
      "[format('m{0}', copyIndex())]",
      [thing("[format('{0}-r{1}', deployment().name, copyIndex())]", { copy: { name: 'inner', count: 10 } })],
      { copy: { name: 'outer', count: 400 }, dependsOn: ['first'] },
    ),
  ],
});

export async function expectAccessibleInBothThemes(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expectAccessible(page);
  }
}
