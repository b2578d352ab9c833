import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Diagnostic } from '../src/engine/index.ts';
import { DEEP_INPUTS, HOSTILE_INPUTS } from './hostile-inputs.ts';
import { COMMAND, figure, printTable, runProcess, type Bench } from './measure.ts';

function answerIn(stdout: string, stderr: string): string {
  if (!stdout) return stderr.trim().split('\n')[0] ?? '';
  const { diagnostics } = JSON.parse(stdout) as { diagnostics: Diagnostic[] };
  return diagnostics.find(({ severity }) => severity === 'error')?.message ?? 'evaluated';
}

export function hostile({ folder }: Bench): void {
  const command = [process.execPath, '--max-old-space-size=512', COMMAND, 'eval', 'template.json', '--format', 'json'];
  const rows = Object.entries({ ...HOSTILE_INPUTS, ...DEEP_INPUTS }).map(([name, textOf]) => {
    writeFileSync(join(folder, 'template.json'), textOf());
    const { status, stdout, stderr, milliseconds, megabytes } = runProcess([...command, '--name', 'main'], folder);
    const verdict = status === (name in HOSTILE_INPUTS ? 1 : 0) ? '' : `**unexpected exit ${status}** `;
    return [
      name,
      figure(milliseconds, 'ms'),
      figure(megabytes, 'MB'),
      verdict + answerIn(stdout, stderr).slice(0, 160),
    ];
  });
  printTable('Hostile and deep input, once each under a 512 MB heap', ['input', 'time', 'peak memory', 'answer'], rows);
}
