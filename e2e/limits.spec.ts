import { DEEP_INPUTS, HOSTILE_INPUTS } from '../bench/hostile-inputs.ts';
import { expect, outputsOf, templateOf, test } from './support/index.ts';

async function expectUsable(playground) {
  await playground.setTemplate(templateOf({ outputs: outputsOf({ shout: "[toUpper('alive')]" }) }));
  expect(await playground.resultText()).toContain('"ALIVE"');
}

test.beforeEach(({ playground }) => playground.open());

test('each hostile input is refused, and the page stays usable', async ({ playground }) => {
  for (const [name, textOf] of Object.entries(HOSTILE_INPUTS).filter(([name]) => !name.includes('100 MB'))) {
    await test.step(name, async () => {
      await playground.setTemplate(textOf());
      await expect(playground.problems.first().getByRole('img', { name: 'error' })).toBeVisible();
      await expect(playground.problems.first()).toContainText(/limit|allows|at most|more than|itself/i);
      await expectUsable(playground);
    });
  }
});

test('a paste of 100 MB is refused, and nothing is lost', async ({ playground, page }) => {
  const before = await playground.editorText();
  await page.evaluate(() => navigator.clipboard.writeText('0123456789'.repeat(10_000_000)));
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.press('ControlOrMeta+V');
  await expect(playground.toasts).toContainText('limit on input size');
  expect(await playground.editorText()).toBe(before);
  await expectUsable(playground);
});

test('deep but legal input fits in the worker’s stack, and can be traced', async ({ playground }) => {
  for (const [name, textOf] of Object.entries(DEEP_INPUTS)) {
    await test.step(name, async () => {
      await playground.setTemplate(textOf());
      await expect(playground.details).toContainText('No problems');
      await playground.focusEditor();
      // The text ends with the output's expression.
      await playground.page.keyboard.press('ControlOrMeta+End');
      for (let step = 0; step < 6; step++) await playground.page.keyboard.press('ArrowLeft');
      await expect(playground.steps.first()).toContainText(/→(500|800|.*unknown)/);
    });
  }
});

test('a worker that never answers is replaced at the next edit', async ({ playground, page }) => {
  const [worker] = page.workers().filter((running) => running.url().includes('engine.worker'));
  await worker.evaluate(() =>
    addEventListener(
      'message',
      () => {
        for (;;);
      },
      { capture: true },
    ),
  );
  await playground.focusEditor();
  await page.keyboard.type('  ');
  await expectUsable(playground);
  await expect.poll(() => page.workers()).not.toContain(worker);
});
