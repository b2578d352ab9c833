import { chromium, type Browser } from '@playwright/test';
import { join } from 'node:path';
import { preview } from 'vite';
import { findOrInstallBrowser, SEALED_BROWSER_ARGUMENTS } from '../e2e/support/browser.ts';
import { Playground } from '../e2e/support/playground.ts';
import { measureFirstLoad } from './browser/first-load.ts';
import { measurePresses, type Press } from './browser/latency.ts';
import { measureHeaps } from './browser/memory.ts';
import { times } from './generated.ts';
import { DIST, engine, figure, median, printTable, reportOn, warmTimes, type Bench } from './measure.ts';
import { bySize, CONTEXT, type Sample } from './samples.ts';

const THREE_FRAMES = 50;
/** Up to this size no task may hold the page for 50 ms. */
const MODEST_CHARACTERS = 100_000;
const WARM_UP_PRESSES = 10;
/** The first reading comes after the code has been compiled, and the last 1,000 edits later. */
const EDITS_BETWEEN_READINGS = [100, 500, 500];

/** Adds two outputs on neighbouring lines: one to type in, and one to move the caret to. */
function withProbes(template: string): string {
  const probe = (name: string) => `\n"${name}":{"type":"string","value":"[toUpper('${name}')]"},`;
  const probes = `${probe('ping')}${probe('pong')}\n`;
  const { root } = engine.readJson(template);
  const outputs = root.get('outputs');
  const at = (outputs ?? root).start + 1;
  return template.slice(0, at) + (outputs ? probes : `"outputs":{${probes}},`) + template.slice(at);
}

const alternate = (count: number, first: Press, second: Press) => times(count, () => [first, second]).flat();
const typing = (pairs: number) =>
  alternate(pairs, { key: 'x', expected: '"PINGX"' }, { key: 'Backspace', expected: '"PING"' });
const moving = (pairs: number) =>
  alternate(pairs, { key: 'ArrowDown', expected: '"PONG"' }, { key: 'ArrowUp', expected: '"PING"' });

/** Opens a sample as a user would, and leaves the caret after `ping`. Gives the milliseconds that the paste took. */
async function load(playground: Playground, { template, parameters = '' }: Sample): Promise<number> {
  await playground.open();
  await playground.setContext({ 'Tenant id': CONTEXT.tenantId, 'Management group': CONTEXT.managementGroup });
  await playground.setParameters(parameters);
  await playground.setTemplate('');
  const start = performance.now();
  await playground.paste(withProbes(template));
  await playground.result.locator('.result-cover').waitFor({ state: 'detached' });
  const pasted = performance.now() - start;
  await playground.select("toUpper('ping");
  await playground.page.keyboard.press('ArrowRight');
  return pasted;
}

async function responsiveness(playground: Playground, sample: Sample, runs: number) {
  const [warm = NaN] = await warmTimes(runs, [reportOn(sample)]);
  const pasted = await load(playground, sample);
  await measurePresses(playground.page, typing(WARM_UP_PRESSES / 2));
  const keys = await measurePresses(playground.page, typing(runs));
  const moves = await measurePresses(playground.page, moving(runs));
  const longest = Math.max(keys.longestTask, moves.longestTask);
  return [
    sample.name,
    figure(sample.template.length / 1000, 'kB'),
    ...[pasted, median(keys.times), 2 * warm + THREE_FRAMES, median(moves.times)].map((time) => figure(time, 'ms')),
    longest ? figure(longest, 'ms') : 'under 50 ms',
  ];
}

async function memory(playground: Playground, sample: Sample) {
  await load(playground, sample);
  const rows = [];
  let done = 0;
  for (const edits of EDITS_BETWEEN_READINGS) {
    await measurePresses(playground.page, typing(edits / 2), 0);
    done += edits;
    const { page, worker } = await measureHeaps(playground.page);
    rows.push([done, figure(page, 'MB'), figure(worker, 'MB')]);
  }
  return rows;
}

async function inNewPage<Result>(browser: Browser, baseURL: string, work: (page: Playground) => Promise<Result>) {
  const context = await browser.newContext({
    baseURL,
    viewport: { width: 1280, height: 720 },
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  return work(new Playground(await context.newPage())).finally(() => context.close());
}

/** The page's figures, from Chromium on the built site. */
export async function browser({ samples, timed, runs }: Bench): Promise<void> {
  const site = join(DIST, 'site');
  const server = await preview({ configFile: false, build: { outDir: site }, preview: { host: '127.0.0.1', port: 0 } });
  const chrome = await chromium.launch({ executablePath: findOrInstallBrowser(), args: SEALED_BROWSER_ARGUMENTS });
  const inPage = <Result>(work: (page: Playground) => Promise<Result>) =>
    inNewPage(chrome, server.resolvedUrls!.local[0]!, work);
  try {
    const size = await inPage((playground) => measureFirstLoad(playground, site));
    printTable(`The page in Chromium ${chrome.version()}`, ['first load, gzip'], [[figure(size, 'kB')]]);

    const modest = bySize(samples).findLast(({ template }) => template.length <= MODEST_CHARACTERS);
    const chosen = bySize([...new Set(modest ? [...timed, modest] : timed)]);
    const rows = [];
    for (const sample of chosen) rows.push(await inPage((playground) => responsiveness(playground, sample, runs)));
    const headings = ['paste to result', 'key to panes', 'twice warm + 3 frames', 'caret to trace', 'longest task'];
    printTable('From an event to the frame that shows it', ['template', 'size', ...headings], rows);

    const edited = modest ?? chosen[0]!;
    const heaps = await inPage((playground) => memory(playground, edited));
    printTable(`Heap after edits to ${edited.name}`, ['edits', 'page', 'worker'], heaps);
  } finally {
    await chrome.close();
    await server.close();
  }
}
