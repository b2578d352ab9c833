import { suggest } from '../diagnostics/wording.ts';
import { Failure, Unknown, marksOf, unmarked } from '../values/special.ts';
import { TYPE_PHRASES, typeOf, type Open } from '../values/value.ts';
import { unqualified } from './ids.ts';
import { evaluateJson } from './json-values.ts';
import type { Lookup } from './lookup.ts';
import type { Resource } from './resource.ts';
import type { Site } from './site.ts';

/** Undefined when the text names nothing. An empty loop is something. */
function dependenciesNamed(text: string, lookup: Lookup): readonly Resource[] | undefined {
  const group = lookup.group(text);
  if (group) return group.resources;
  const iteration = lookup.iteration(text);
  if (iteration) {
    const { resources, count } = iteration.group;
    const resource = resources[iteration.index];
    return typeof count === 'number' ? resource && [resource] : resources;
  }
  const loops = lookup.loops(text);
  if (loops.length) return loops.length === 1 ? loops[0]?.resources : loops.flatMap(({ resources }) => resources);
  const found = lookup.findLoosely(text);
  return found.length ? found : undefined;
}

function resolve(resource: Resource, { node, frame, value }: Site): void {
  const { lookup, run } = resource.deployment;
  if (value instanceof Failure) return;
  const text = run.symbols.encode(value);
  if (text === undefined) {
    const message = `An entry of \`dependsOn\` must be a string, and this is ${TYPE_PHRASES[typeOf(unmarked(value) as Open)]}.`;
    frame.fail({ code: 'value-type', message }, node.span);
    return;
  }
  const named = dependenciesNamed(text, lookup);
  if (named) {
    // A name may fit several resources, the one that waits among them.
    const isByName = named.length > 1 && !lookup.group(text) && lookup.loops(text).length === 0;
    const targets = isByName ? named.filter((target) => target !== resource) : named;
    const isCertain = !isByName && !(value instanceof Unknown && lookup.mightFind(text));
    resource.waitFor({ targets, kind: 'explicit', reason: 'dependsOn', span: node.span, isCertain });
  } else if (!lookup.mightFind(text)) {
    const shown = unqualified(text);
    const message = `This template declares no resource or loop '${run.showText(shown)}'.${suggest(shown, lookup.names())}`;
    frame.fail({ code: 'dependency-missing', message, values: [{ label: 'entry', value }] }, node.span, marksOf(value));
  }
}

export function resolveDependsOn(resource: Resource): void {
  const { dependsOn } = resource.declaration;
  if (dependsOn.length === 0) return;
  const frame = resource.conditionalFrame;
  resource.dependsOn = dependsOn.map((node) => evaluateJson(node, frame));
  for (const site of resource.dependsOn) resolve(resource, site);
}
