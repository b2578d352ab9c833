// Node 20 cannot run TypeScript, so Vite's module runner does. It closes when main.ts has finished, top-level awaits included.
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

await runnerImport(fileURLToPath(new URL('main.ts', import.meta.url)));
