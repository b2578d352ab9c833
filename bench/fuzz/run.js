import { runnerImport } from 'vite';

await runnerImport('./bench/fuzz/main.ts');
