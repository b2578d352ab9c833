import { Command, InvalidArgumentError } from 'commander';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { agreement } from './agreement.ts';
import { browser } from './browser.ts';
import { hostile } from './hostile.ts';
import { live } from './live.ts';
import { links } from './links.ts';
import type { Bench } from './measure.ts';
import { findSamples, representatives } from './samples.ts';
import { scale } from './scale.ts';
import { size } from './size.ts';
import { Snapshots } from './snapshot.ts';
import { fresh, warm } from './speed.ts';

const PARTS: Record<string, (bench: Bench) => Promise<void> | void> = {
  warm,
  fresh,
  scale,
  agreement,
  size,
  hostile,
  live,
  browser,
  links,
};

function parseParts(list: string): string[] {
  const names = list.split(',');
  if (!names.every((name) => name in PARTS))
    throw new InvalidArgumentError(`Choose from ${Object.keys(PARTS).join()}.`);
  return names;
}

function parseRuns(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(text);
}

const program = new Command('npm run bench --')
  .description('Measures the built engine, command and page beside `bicep snapshot`, and prints Markdown tables.')
  .argument('<folder>', 'holds templates at any depth: NAME.json with NAME.parameters.json or parameters.json')
  .option('--match <texts...>', 'only templates whose name is, or else holds, one of these')
  .option('--parts <list>', 'what to measure', parseParts, Object.keys(PARTS))
  .option('--runs <count>', 'timed runs, or turns of three when warm; the median is printed', parseRuns, 9)
  .parse();
const { match, parts, runs } = program.opts<{ match?: string[]; parts: string[]; runs: number }>();

const samples = findSamples(program.args[0] ?? '', match);
if (samples.length === 0) program.error('No template was found.');
const folder = mkdtempSync(join(tmpdir(), 'arm-playground-bench-'));
const snapshots = new Snapshots(folder);
try {
  const compiler = await snapshots.version();
  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${compiler}. Medians of ${runs} runs or turns.`,
  );
  const timed = match ? samples : representatives(samples);
  for (const part of parts) await PARTS[part]?.({ samples, timed, runs, folder, snapshots });
} finally {
  snapshots.stop();
  rmSync(folder, { recursive: true, force: true });
}
