import { execFileSync } from 'node:child_process';

/** The tests run the built command, which serves the built page. */
export function setup() {
  // Vitest's NODE_ENV would have React built for development.
  const env = { ...process.env, NODE_ENV: undefined };
  execFileSync(process.execPath, ['scripts/build-if-stale.js'], { stdio: 'inherit', env });
}
