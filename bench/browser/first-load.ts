import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Playground } from '../../e2e/support/playground.ts';

/** Kilobytes, gzipped, of every file that the page and its workers ask for until the first result has been shown. */
export async function measureFirstLoad(playground: Playground, site: string): Promise<number> {
  const { page } = playground;
  const paths = new Set<string>();
  page.context().on('request', (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (protocol === 'http:') paths.add(pathname === '/' ? 'index.html' : pathname);
  });
  await playground.open();
  await page.waitForLoadState('networkidle');
  const bytes = [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join(site, path))).length, 0);
  return bytes / 1000;
}
