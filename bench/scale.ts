import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { moduleOf, templateOf, times } from './generated.ts';
import { engine, figure, inputOf, printTable, type Bench } from './measure.ts';
import type { Sample } from './samples.ts';
import { WARM_HEADINGS, compareWarm } from './speed.ts';

const storage = (type: string, loop: string, count: number, name: string, rest: object) => ({
  copy: { name: loop, count },
  type: `Microsoft.Storage/${type}`,
  apiVersion: '2025-01-01',
  name: `[format('{0}{1}${name}', variables('prefix'), mod(copyIndex(), 2), div(copyIndex(), 2))]`,
  ...rest,
});

/** Two accounts, their blob services and six containers. */
const TEN_RESOURCES = templateOf({
  parameters: { index: { type: 'int' } },
  variables: { prefix: "[format('st{0}', uniqueString(resourceGroup().id, string(parameters('index'))))]" },
  resources: [
    storage('storageAccounts', 'accounts', 2, '', {
      location: '[resourceGroup().location]',
      kind: 'StorageV2',
      sku: { name: 'Standard_LRS' },
    }),
    storage('storageAccounts/blobServices', 'services', 2, '/default', { dependsOn: ['accounts'] }),
    storage('storageAccounts/blobServices/containers', 'boxes', 6, '/default/box{2}', { dependsOn: ['services'] }),
  ],
});

const copyOf = (name: string, index: number | string, rest?: object) =>
  moduleOf(name, { parameters: { index: { value: index } }, template: TEN_RESOURCES }, rest);

const FORMS = {
  'by a loop': (count: number) => [
    copyOf("[format('m{0}', copyIndex())]", '[copyIndex()]', { copy: { name: 'all', count } }),
  ],
  'written out': (count: number) => times(count, (index) => copyOf(`m${index}`, index)),
};

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

/** What an evaluation keeps alive, averaged over enough of them that a small one is not lost in the noise. */
function held(sample: Sample, count: number) {
  const heap = () => (collectGarbage(), process.memoryUsage().heapUsed / 2 ** 20);
  const before = heap();
  const evaluations = times(count, () => engine.evaluate(inputOf(sample)));
  for (const evaluation of evaluations) evaluation.report();
  return { megabytes: (heap() - before) / count, resources: evaluations[0]?.summary().resources ?? 0 };
}

export async function scale(bench: Bench): Promise<void> {
  const rows = [];
  for (const [form, resourcesOf] of Object.entries(FORMS)) {
    const samples = [40, 400].map((count) => ({
      count,
      name: `${count}, ${form}`,
      template: JSON.stringify(templateOf({ resources: resourcesOf(count) })),
    }));
    const timed = await compareWarm(samples, bench);
    let base: { ours: number; megabytes: number } | undefined;
    for (const [at, sample] of samples.entries()) {
      const { ours = NaN, cells = [] } = timed[at] ?? {};
      const { megabytes, resources } = held(sample, 4000 / sample.count);
      const growth = base ? `${figure(ours / base.ours, '×')}, ${figure(megabytes / base.megabytes, '×')}` : '';
      rows.push([sample.name, resources, ...cells, figure(megabytes, 'MB'), growth]);
      base = { ours, megabytes };
    }
  }
  printTable(
    'Copies of a module',
    ['copies', 'resources', ...WARM_HEADINGS, 'heap held', 'growth in time, heap'],
    rows,
  );
}
