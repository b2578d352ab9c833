import { test as base } from 'vitest';
import * as generated from '../../../bench/generated.ts';
import { Computer } from './command.ts';

export const test = base.extend<{ computer: Computer }>({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  computer: async ({}, use) => {
    const computer = new Computer();
    await use(computer);
    await computer.dispose();
  },
});

export const templateOf = (sections: object) => JSON.stringify(generated.templateOf(sections), null, 2);

/** A template with these outputs, which are strings unless given as `[type, value]`. */
export function giving(values: Record<string, string | [string, string]>, sections: object = {}): string {
  const outputs = Object.entries(values).map(([name, given]) => {
    const [type, value] = typeof given === 'string' ? ['string', given] : given;
    return [name, { type, value }];
  });
  return templateOf({ ...sections, outputs: Object.fromEntries(outputs) });
}

export const linking = (relativePath: string, name = 'linked') => ({
  resources: [generated.moduleOf(name, { templateLink: { relativePath } })],
});

export const outputsOf = ({ stdout }: { stdout: string }) => JSON.parse(stdout).outputs;
