import { createReadStream, readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LIMITS } from '../../engine/index.ts';
import { EXIT, Failure, fileFailure } from '../failure.ts';

export const STANDARD_INPUT = '-';

const tooLarge = (name: string) =>
  new Failure(`${name} is over the input size limit of ${LIMITS.inputSize / 1024 / 1024} MB.`, EXIT.errors);

/** A pipe does not tell its size, so it is counted as it comes. */
export async function readBytes(stream: AsyncIterable<Buffer>, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > LIMITS.inputSize) throw tooLarge(name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function bytesOf(path: string): Promise<Buffer> {
  if (path === STANDARD_INPUT) return readBytes(process.stdin, 'Standard input');
  const stats = statSync(path);
  if (!stats.isFile()) return readBytes(createReadStream(path), path);
  if (stats.size > LIMITS.inputSize) throw tooLarge(path);
  return readFileSync(path);
}

export async function readText(path: string): Promise<string> {
  try {
    return legacyHookDecode(await bytesOf(path));
  } catch (error) {
    throw fileFailure('read', path, error);
  }
}
