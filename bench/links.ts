import { encodeLink, removeSecrets, SHARING_LIMITS, workspaceOf } from '../src/workspace/index.ts';
import { median, printTable, type Bench } from './measure.ts';

const PAGE = 'https://example.github.io/arm-playground/';

/** Real ids are random, and so cost more than the other benchmarks' context. */
const context = {
  tenantId: 'c81d4e2e-bcf2-41e6-869b-7df92533d2db',
  subscriptionId: '3f2b8c1e-9d47-4a65-b0e3-7c5a1d92f846',
  resourceGroup: 'rg-payments-prod',
  location: 'westeurope',
  deploymentName: 'main',
  utcNow: '2026-03-17T09:41:27.503Z',
  newGuid: '7d444840-9dc0-41d1-b245-5ffdce74fad2',
};
const selection = { file: 'template.json', offset: 1234, instance: 0 };

export function links({ samples }: Bench): void {
  const lengths = samples.map(({ template, parameters = '' }) => {
    const { workspace } = removeSecrets(workspaceOf(template, { parameters, context, selection }));
    return encodeLink(workspace, PAGE).length;
  });
  const limits = [SHARING_LIMITS.shortLink, SHARING_LIMITS.pastableLink];
  const within = limits.map((limit) => lengths.filter((length) => length <= limit).length);
  printTable(
    'Characters in a whole link',
    ['templates', 'median', ...limits.map((limit) => `at most ${limit}`), 'longest'],
    [[lengths.length, median(lengths), ...within, Math.max(...lengths)].map(String)],
  );
}
