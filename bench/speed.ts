import { messageOf } from '../src/cli/failure.ts';
import { COMMAND, engine, figure, inputOf, median, printTable, runProcess, warmTime, type Bench } from './measure.ts';
import { CONTEXT, type Sample } from './samples.ts';
import { flagsOf } from './snapshot.ts';

const sizeOf = ({ template }: Sample) => figure(Buffer.byteLength(template) / 1000, 'kB');

/** Milliseconds of both warm engines; NaN for a snapshot that fails. */
export async function warmTimes(sample: Sample, { runs, snapshots }: Bench) {
  const staged = snapshots.stage(sample);
  const ours = await warmTime(runs, () => engine.report(inputOf(sample)));
  const theirs = await warmTime(runs, () => snapshots.take(staged)).catch((error) => {
    console.error(`No snapshot of ${sample.name}. ${messageOf(error).slice(0, 300)}`);
    return NaN;
  });
  return { ours, cells: [figure(ours, 'ms'), figure(theirs, 'ms'), figure(theirs / ours, '×')] };
}

export const WARM_HEADINGS = ['`report()`', '`bicep/getSnapshot`', 'faster by'];

export async function warm(bench: Bench): Promise<void> {
  const rows = [];
  for (const sample of bench.timed) {
    const { cells } = await warmTimes(sample, bench);
    // JSON.parse refuses a template that has comments.
    const floor = await warmTime(bench.runs, () => JSON.parse(sample.template)).catch(() => NaN);
    rows.push([sample.name, sizeOf(sample), ...cells, figure(floor, 'ms')]);
  }
  printTable('Warm', ['template', 'size', ...WARM_HEADINGS, '`JSON.parse`'], rows);
}

function freshRuns(command: string[], folder: string, runs: number) {
  const results = Array.from({ length: command.length > 0 ? runs : 0 }, () => runProcess(command, folder));
  const passed = results.filter(({ status }) => status === 0);
  return { time: median(passed.map((run) => run.milliseconds)), memory: median(passed.map((run) => run.megabytes)) };
}

export function fresh({ timed, runs, snapshots, folder }: Bench): void {
  const evalCommand = [process.execPath, COMMAND, 'eval', 'template.json', '--parameters', 'parameters.json'];
  const rows = timed.map((sample) => {
    const staged = snapshots.stage(sample);
    const ours = freshRuns([...evalCommand, '--format', 'json', ...flagsOf(CONTEXT)], staged.folder, runs);
    const theirs = freshRuns(snapshots.command(staged), staged.folder, runs);
    const times = [figure(ours.time, 'ms'), figure(theirs.time, 'ms'), figure(theirs.time / ours.time, '×')];
    return [sample.name, sizeOf(sample), ...times, figure(ours.memory, 'MB'), figure(theirs.memory, 'MB')];
  });
  const node = freshRuns([process.execPath, '--eval', '0'], folder, runs);
  rows.push(['Node alone', '', figure(node.time, 'ms'), '', '', figure(node.memory, 'MB'), '']);
  const headings = [
    'template',
    'size',
    '`eval`',
    '`bicep snapshot`',
    'faster by',
    'our peak memory',
    'its peak memory',
  ];
  printTable('As a fresh process (a dash: it reported an error)', headings, rows);
}
