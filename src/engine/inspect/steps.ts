import type { Step } from '../expression/step.ts';
import type { Deployment } from '../template/deployment.ts';
import type { Parameter } from '../template/parameters.ts';
import type { Resource } from '../template/resource.ts';
import { partsOfSite, siteAt, type Site } from '../template/site.ts';
import { evaluateString } from '../template/strings.ts';
import { isBracketed } from '../values/measure.ts';
import { Marked, SECRET, marksOf, unmarked, withMarks } from '../values/special.ts';
import { isObject } from '../values/value.ts';

type Keys = readonly (string | bigint)[];

/** What a secret was made of is as secret as it is. */
function concealed(step: Step): Step {
  const { value, children, more } = step;
  return {
    ...step,
    isConcealed: true,
    value: value === undefined ? value : withMarks(value, SECRET),
    children: children.map(concealed),
    more: more && (() => more().map(concealed)),
  };
}

function stepOfString({ node, frame, value }: Site, role: string | undefined): Step {
  const passes: Step = { role, node, text: node.string, children: [] };
  passes.value = evaluateString(node, frame, passes);
  const [first, ...later] = passes.children;
  if (first) first.role = later.length ? 'first pass' : role;
  const step = first && later.length === 0 ? first : passes;
  const isSecret = (some: Step['value']) => some instanceof Marked && some.marks & SECRET;
  return isSecret(value) && !isSecret(step.value) ? concealed(step) : step;
}

/** The trace of a piece of the source. An expression is evaluated again, with a recorder. */
export function stepOfSite(site: Site, role?: string): Step {
  const { node, value, isData, extras = [] } = site;
  if (node.kind === 'string' && !isData && isBracketed(node.string as string)) return stepOfString(site, role);
  const step: Step = { role, node, value, children: [] };
  const parts = partsOfSite(site) ?? [];
  const bare = unmarked(value);
  const roleOf = (part: Site, at: number) =>
    isObject(bare) && bare.size === parts.length
      ? site.frame.run.showText(bare.keys[at] as string, marksOf(value))
      : node.kind === 'object' && !site.isLoop
        ? node.members.find((member) => member.value === part.node)?.name
        : `[${at}]`;
  const extraRole = (at: number) => (site.isLoop ? (at === 0 ? 'count' : 'each item') : 'key');
  if (parts.length + extras.length > 0) {
    step.more = () => [
      ...extras.map((extra, at) => stepOfSite(extra, extraRole(at))),
      ...parts.map((part, at) => stepOfSite(part, roleOf(part, at))),
    ];
  }
  return step;
}

/** Goes straight to the member that is read, as far as the source spells the value out. */
export function stepOfSiteAt(whole: Site, keys: Keys, role: string): Step {
  const { site, rest } = siteAt(whole, keys);
  const path = keys
    .slice(0, keys.length - rest.length)
    .map((key) => (typeof key === 'string' ? `.${key}` : `[${key}]`));
  return stepOfSite(site, role + path.join(''));
}

export function stepOfParameter({ value, from }: Parameter, keys: Keys): Step[] {
  return from ? [stepOfSiteAt(siteOfParameter(value, from.site), keys, from.role)] : [];
}

/** Where a parameter came from, with the marks that its type has added since. */
export const siteOfParameter = (value: Site['value'], site: Site): Site =>
  site.frame.run.revealSecrets || value === site.value
    ? site
    : { ...site, value: isFailure(value) ? withMarks(site.value, SECRET * Number(site.isData ?? 0)) : value };

const isFailure = (value: Site['value']): boolean => typeof value === 'object' && value !== null && 'code' in value;

/** `keys` start at the output's name. `isWrapped` outputs have their value under `value`. */
export function stepsOfOutputs(child: Deployment, [name, ...rest]: Keys, isWrapped: boolean): Step[] {
  const position = typeof name === 'string' ? child.template.outputs.positionOf(name) : undefined;
  const outputs = position === undefined ? child.allOutputs() : [child.output(position)];
  const keys = position === undefined ? [] : rest.slice(Number(isWrapped));
  return outputs.flatMap(({ declaration, site, condition }) => {
    const source = site ?? condition.site;
    return source
      ? stepOfSiteAt(source, site ? keys : [], `${site ? 'output' : 'condition of'} ${declaration.name}`)
      : [];
  });
}

export function stepsOfDeclared(resource: Resource, keys: Keys, isFull: boolean): Step[] {
  const [field = 'properties', ...rest] = isFull ? keys : ['properties', ...keys];
  const name = String(field).toLowerCase();
  const site =
    name === 'properties' ? resource.properties : resource.fields.find(([own]) => own.toLowerCase() === name)?.[1];
  return site ? [stepOfSiteAt(site, rest, `declared ${name}`)] : [];
}
