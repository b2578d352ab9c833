import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { expect, templateOf, test } from './support/index.ts';

const BASE = '/team/tools/playground';

test('the built site works from a sub-path of a plain static host', async ({ playground, page, cleanBrowser }) => {
  const files = sirv('dist/site');
  const missed: string[] = [];
  const host = createServer((request, response) => {
    const { url = '' } = request;
    const miss = () => (missed.push(url), response.writeHead(404).end());
    if (!url.startsWith(`${BASE}/`)) return miss();
    files(Object.assign(request, { url: url.slice(BASE.length) }), response, miss);
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(host.address() as AddressInfo).port}${BASE}/`;
  const complaints: string[] = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));

  try {
    await playground.open(address);
    await playground.setTemplate(
      templateOf({ outputs: { hash: { type: 'string', value: "[uniqueString('main')]" } } }),
    );
    expect(await playground.resultText()).toContain('end655uvglnfe');

    await page.getByRole('button', { name: 'Share', exact: true }).click();
    await page.getByRole('button', { name: 'Copy link' }).click();
    await expect.poll(() => playground.clipboard()).toContain(`${address}#`);
    const reader = await cleanBrowser();
    await reader.open(await playground.clipboard());
    expect(await reader.resultText()).toContain('end655uvglnfe');
    expect({ missed, complaints }).toEqual({ missed: [], complaints: [] });
  } finally {
    host.close().closeAllConnections();
  }
});
