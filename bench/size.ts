import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { minify } from 'vite';
import { DIST, figure, printTable } from './measure.ts';

export async function size(): Promise<void> {
  const published = readFileSync(join(DIST, 'engine.js'), 'utf8');
  const forms = { 'as published': published, minified: (await minify('engine.js', published, { module: true })).code };
  const kilobytes = (content: string | Buffer) => figure(Buffer.byteLength(content) / 1000, 'kB');
  const rows = Object.entries(forms).map(([form, code]) => [
    form,
    kilobytes(code),
    kilobytes(gzipSync(code, { level: 9 })),
  ]);
  printTable('Size of the engine', ['dist/engine.js', 'raw', 'gzip'], rows);
}
