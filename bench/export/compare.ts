type Json = Record<string, unknown>;

export interface Deployed {
  resources: Json[];
  outputs: Json;
}

export type Equal = (original: unknown, exported: unknown) => boolean;

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;
export const isUnknown = (value: unknown): boolean => isObject(value) && '$unknown' in value;

/** Keeps integers that a JavaScript number would round, as text. */
export const parseExactly = (text: string): unknown =>
  JSON.parse(
    text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
      /^-?\d{16,}$/.test(token) ? `"${token}n"` : token,
    ),
  );

const shown = (value: unknown) => JSON.stringify(value)?.slice(0, 100) ?? 'nothing';

function difference(original: unknown, exported: unknown, path: string, equal: Equal): string | undefined {
  if (equal(original, exported)) return undefined;
  if (!isObject(original) || !isObject(exported) || Array.isArray(original) !== Array.isArray(exported))
    return `${path} was ${shown(original)} and is ${shown(exported)}`;
  const unpaired = new Set(Object.keys(exported));
  for (const key of Object.keys(original)) {
    const own = unpaired.has(key) ? key : ([...unpaired].find((other) => equal(key, other)) ?? key);
    unpaired.delete(own);
    const found = difference(original[key], exported[own], `${path}.${key}`, equal);
    if (found) return found;
  }
  const extra = [...unpaired].find((key) => !equal(undefined, exported[key]));
  return extra === undefined ? undefined : `${path}.${extra} is new`;
}

/** The first difference in words. Resources may come in any order, and one that `mayLack` allows needs no partner. */
export function compare(
  original: Deployed,
  exported: Deployed,
  equal: Equal,
  mayLack: (resource: Json, side: Deployed) => boolean = () => false,
): string | undefined {
  const unpaired = new Set(exported.resources);
  // One with an unknown id may fit several, so the others choose first.
  for (const resource of original.resources.toSorted((a, b) => Number(isUnknown(a.id)) - Number(isUnknown(b.id)))) {
    const candidates = [...unpaired].filter(({ type, id }) => type === resource.type && equal(resource.id, id));
    const differenceFrom = (other: Json) => difference(resource, other, String(resource.type), equal);
    const partner = candidates.find((other) => !differenceFrom(other));
    if (partner) unpaired.delete(partner);
    else if (!mayLack(resource, original))
      return candidates[0] ? differenceFrom(candidates[0]) : `${String(resource.type)} ${shown(resource.name)} is gone`;
  }
  const extra = [...unpaired].find((resource) => !mayLack(resource, exported));
  return extra
    ? `${String(extra.type)} ${shown(extra.name)} is new`
    : difference(original.outputs, exported.outputs, 'outputs', equal);
}
