import { expect, templateOf, test } from './support/index.ts';

test('each tab keeps its own text', async ({ playground }) => {
  const template = templateOf({ variables: { greeting: 'héllo' } });
  await playground.open();
  await playground.setTemplate(template);
  await playground.setParameters('{ "size": { "value": 3 } }');
  await playground.setContext({ Location: 'westus' });

  expect(await playground.editorText()).toBe(template);
  await playground.select('greeting');
  expect(await playground.selectedText()).toBe('greeting');
  await playground.openTab('Parameters');
  expect(await playground.editorText()).toBe('{ "size": { "value": 3 } }');
});
