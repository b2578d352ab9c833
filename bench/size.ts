import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { DIST, figure, printTable } from './measure.ts';

export function size(): void {
  const code = readFileSync(join(DIST, 'engine.js'));
  const sizes = [code, gzipSync(code, { level: 9 }), brotliCompressSync(code)].map(({ length }) =>
    figure(length / 1000, 'kB'),
  );
  printTable('Size of the engine', ['file', 'raw', 'gzip', 'Brotli'], [['dist/engine.js', ...sizes]]);
}
