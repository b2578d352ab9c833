import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type BrowserContext, type Page } from '@playwright/test';
import { Playground } from './playground.ts';

export { expect, Playground };

/**
 * Records uncaught errors and breaches of the Content-Security-Policy, and stops and records each request to another
 * host. A route added later, such as a fake Azure, takes precedence.
 */
async function watch(context: BrowserContext, faults: string[]) {
  context.on('weberror', (error) => faults.push(`Uncaught: ${error.error().stack ?? error.error().message}`));
  context.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  await context.route(
    (url) => url.protocol.startsWith('http') && url.hostname !== '127.0.0.1',
    (route) => {
      faults.push(`Request to another host: ${route.request().url()}`);
      return route.abort();
    },
  );
}

interface Fixtures {
  /** The test fails unless this ends empty. */
  faults: string[];
  /** The page object, not yet opened: call `open()`. */
  playground: Playground;
  /** Makes a second browser that shares no storage with the first, watched in the same way. */
  cleanBrowser: () => Promise<Playground>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  faults: async ({}, use) => {
    const faults: string[] = [];
    await use(faults);
    expect(faults).toEqual([]);
  },
  context: async ({ context, faults }, use) => {
    await watch(context, faults);
    await use(context);
  },
  playground: ({ page }, use) => use(new Playground(page)),
  cleanBrowser: async ({ browser, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async () => {
      const context = await browser.newContext();
      contexts.push(context);
      await watch(context, faults);
      return new Playground(await context.newPage());
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** Fails on anything that axe rates serious or critical. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual(
    [],
  );
}

/** The text of a resource group template with these sections. */
export function templateOf(sections: object): string {
  const $schema = 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#';
  return JSON.stringify({ $schema, contentVersion: '1.0.0.0', resources: [], ...sections }, null, 2);
}

/** An `outputs` section of strings. */
export function outputsOf(values: Record<string, string>) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { type: 'string', value }]));
}
