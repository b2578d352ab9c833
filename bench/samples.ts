import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { nameIn } from '../src/cli/input/paths.ts';
import { readJson } from '../src/engine/index.ts';
import { roleOf } from '../src/workspace/json.ts';

export interface Sample {
  name: string;
  template: string;
  parameters?: string;
}

export const CONTEXT = {
  tenantId: '00000000-0000-0000-0000-000000000001',
  managementGroup: 'platform',
  subscriptionId: '11111111-1111-1111-1111-111111111111',
  resourceGroup: 'demo-rg',
  location: 'westeurope',
  deploymentName: 'main',
};

const read = (path: string) => legacyHookDecode(readFileSync(path));

export function findSamples(folder: string, match?: readonly string[]): Sample[] {
  const found = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.json'))
    .sort()
    .map((path) => {
      const named = basename(path) === 'template.json' ? dirname(path) : path;
      return { path: join(folder, path), name: nameIn(folder, join(folder, named)) || basename(resolve(folder)) };
    })
    .filter(({ path }) => statSync(path).isFile());
  const chosen = match?.flatMap((text) => {
    const exact = found.filter(({ name }) => name === text);
    return exact.length > 0 ? exact : found.filter(({ name }) => name.includes(text));
  });
  return (chosen ?? found).flatMap(({ path, name }) => {
    const template = read(path);
    if (roleOf(template) !== 'template' || !declaresSchema(template)) return [];
    const parameters = [path.replace(/json$/, 'parameters.json'), join(dirname(path), 'parameters.json')].find(
      existsSync,
    );
    return { name, template, parameters: parameters && read(parameters) };
  });
}

/** Other JSON may hold a template inside it. A file that cannot be read is kept, to be measured as the error it is. */
function declaresSchema(text: string): boolean {
  try {
    return readJson(text).root.get('$schema') !== undefined;
  } catch {
    return /\$schema/i.test(text);
  }
}

export const bySize = (samples: readonly Sample[]): Sample[] =>
  samples.toSorted((a, b) => a.template.length - b.template.length);

/** The template of median size and the three largest. */
export function representatives(samples: readonly Sample[]): Sample[] {
  return bySize(samples).filter((_, at) => at === samples.length >> 1 || at >= samples.length - 3);
}
