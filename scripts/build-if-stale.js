// Runs `npm run build` unless everything in dist/ is newer than everything it is made from.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const OUTPUTS = ['dist/engine.js', 'dist/types/engine/index.d.ts', 'dist/cli.js', 'dist/site/index.html'];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const within = (folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path));

const inputs = [
  ...readdirSync('.').filter((name) => /\.(html|ts|json)$|^\.env/.test(name)),
  ...['src', 'public'].filter(existsSync).flatMap(within),
];
const builtAt = Math.min(...OUTPUTS.map(changedAt));

if (inputs.some((path) => changedAt(path) >= builtAt)) {
  // The build talks on standard error here, because scripts read the archive's name from the output of `npm pack`.
  process.exitCode = spawnSync('npm run build', { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
}
