import { engine, inputOf, printTable, type Bench } from './measure.ts';

type Json = Record<string, unknown>;

interface Report {
  resources: Json[];
  extensionResources?: Json[];
}

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

/** A snapshot leaves what it cannot know as an expression, and writes a literal `[` twice. */
const isExpression = (value: unknown) => typeof value === 'string' && /^\[(?!\[).*\]$/s.test(value);
const unescaped = (value: unknown) =>
  typeof value === 'string' && value.endsWith(']') ? value.replace(/^\[\[/, '[') : value;

const shown = (value: unknown) => JSON.stringify(value)?.slice(0, 80) ?? 'nothing';

/** The first place where the snapshot knows a value and ours is another. */
function difference(theirs: unknown, ours: unknown, path: string): string | undefined {
  if (isExpression(theirs) || theirs === ours || unescaped(theirs) === ours) return undefined;
  if (!isObject(theirs) || !isObject(ours) || '$unknown' in ours || Array.isArray(theirs) !== Array.isArray(ours)) {
    return `${path} is ${shown(theirs)} there and ${shown(ours)} here`;
  }
  const keys = [...new Set([...Object.keys(theirs), ...Object.keys(ours)])];
  return keys.map((key) => difference(theirs[key], ours[key], `${path}.${key}`)).find(Boolean);
}

const folded = (value: unknown) => (typeof value === 'string' ? value.toLowerCase() : value);

function resourceDifference({ id, type, ...fields }: Json, ours: Json[]): string | undefined {
  const candidates = ours.filter((one) =>
    id === undefined || isExpression(id) ? folded(one.type) === folded(type) : folded(one.id) === folded(id),
  );
  const differences = candidates.map((candidate) =>
    Object.entries(fields)
      .map(([field, value]) => difference(value, candidate[field] ?? null, field))
      .find(Boolean),
  );
  return differences.includes(undefined) ? undefined : `${String(type)}: ${differences[0] ?? `no ${shown(id)} here`}`;
}

export async function agreement({ samples, snapshots }: Bench): Promise<void> {
  const counts = { compared: 0, resources: 0, agreeing: 0, onlyOurs: 0 };
  const disagreements: string[][] = [];
  for (const sample of samples) {
    const snapshot = await snapshots.take(snapshots.stage(sample)).catch(() => undefined);
    if (snapshot === undefined) continue;
    const theirs = (JSON.parse(snapshot) as { predictedResources: Json[] }).predictedResources;
    const report = JSON.parse(engine.report({ ...inputOf(sample), revealSecrets: true })) as Report;
    const ours = [...report.resources, ...(report.extensionResources ?? [])];
    const found = theirs.flatMap((resource) => resourceDifference(resource, ours) ?? []);
    counts.compared++;
    counts.resources += theirs.length;
    counts.agreeing += theirs.length - found.length;
    counts.onlyOurs += Math.max(0, ours.length - theirs.length);
    if (found[0])
      disagreements.push([sample.name, `${found.length} of ${theirs.length}`, found[0].replaceAll('|', '\\|')]);
  }
  const headings = ['templates', 'with a snapshot', 'its resources', 'the same here', 'more resources here'];
  printTable('Agreement with `bicep snapshot`', headings, [[samples.length, ...Object.values(counts)]]);
  if (disagreements.length > 0) printTable('Differences', ['template', 'resources', 'the first'], disagreements);
}
