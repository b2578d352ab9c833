import type { JsonNode } from '../json/node.ts';
import type { Deployment } from '../template/deployment.ts';
import type { Group } from '../template/group.ts';
import type { Frame } from '../template/frame.ts';
import type { Output } from '../template/outputs.ts';
import type { Resource } from '../template/resource.ts';
import type { Site } from '../template/site.ts';
import { ArmObject } from '../values/object.ts';
import { Unknown, unmarked } from '../values/special.ts';
import type { Value } from '../values/value.ts';
import { siteOfParameter } from './steps.ts';

/** A part of the evaluated template as it is shown. */
export interface Part extends Site {
  readonly children?: readonly Part[];
  /** Shown on a line above it. */
  readonly comment?: string;
  /** Why what lies inside its source is not evaluated. */
  readonly note?: string;
  readonly isSkipped?: boolean;
  /** It leads to its node, but is not an evaluation of it: an id leads to the name. */
  readonly isDerived?: boolean;
  /** Another piece of the source that stands for it, such as a parameter's declaration. */
  readonly declaration?: { node: JsonNode; frame: Frame };
  readonly resource?: Resource;
}

type Entry = readonly [key: string, part: Part | undefined];

function objectPart(node: JsonNode, frame: Frame, entries: readonly Entry[], rest?: Partial<Part>): Part {
  const value = new ArmObject();
  const children: Part[] = [];
  for (const [key, part] of entries) {
    if (!part) continue;
    value.add(key, part.value);
    children.push(part);
  }
  return { node, frame, value, children, ...rest };
}

const listPart = (node: JsonNode, frame: Frame, children: readonly Part[], rest?: Partial<Part>): Part => ({
  node,
  frame,
  value: children.map(({ value }) => value),
  children,
  ...rest,
});

function parameterPart(deployment: Deployment, position: number, node: JsonNode): Part {
  const { value, from } = deployment.parameter(position);
  const { frame } = deployment;
  if (!from) return { node, frame, value };
  const note = from.role === 'default' ? undefined : 'The parameter is given a value, so its default is not evaluated.';
  return { ...siteOfParameter(value, from.site), declaration: { node, frame }, note };
}

function outputPart({ declaration: { node }, condition, site, value }: Output, frame: Frame): Part {
  const extras = [...(site?.extras ?? []), ...(condition.site ? [condition.site] : [])];
  if (site) return { ...site, extras, declaration: { node, frame } };
  const note = "The output's condition is false, so it is skipped.";
  return value === undefined
    ? { node, frame, value: null, extras, isSkipped: true, comment: 'skipped', note }
    : { node, frame, value, extras };
}

function moduleProperties(module: Resource): Part {
  const { sites, child, whole } = module.expansion;
  if (whole)
    return child
      ? objectPart(whole.node, whole.frame, [['template', outlineOf(child)]], { isDerived: true, extras: [whole] })
      : whole;
  const { fields, node } = module.declaration;
  const { parameters, expressionEvaluationOptions, ...others } = sites;
  const entries: Entry[] = [...Object.entries(others), ['parameters', child ? undefined : parameters]];
  if (child) entries.push(['template', outlineOf(child)]);
  const extras = [child && parameters, expressionEvaluationOptions].filter((site) => site !== undefined);
  const shown = entries.filter(([key, part]) => !(child && key === 'template' && part === sites.template));
  return objectPart(fields.properties ?? node, module.frame, shown, {
    extras,
    note: child ? undefined : 'The module is not expanded.',
  });
}

function resourcePart(resource: Resource, { countSite }: Group): Part {
  const { declaration, frame, identity, condition, isActive, isSkipped } = resource;
  const { fields, node, isExtension } = declaration;
  const fixed = (field: JsonNode | undefined, value: Value): Part | undefined => field && { node: field, frame, value };
  const { name, ...placing } = identity.sites;
  const index = frame.loops?.index;
  const iteration = index === undefined ? '' : index instanceof Unknown ? ', each iteration' : `[${index}]`;
  const title = (declaration.symbolicName ?? frame.loops?.name ?? '') + iteration;
  const state = isSkipped
    ? 'skipped'
    : declaration.isExisting
      ? 'existing'
      : resource.doubt && !resource.deployment.condition
        ? 'may be skipped'
        : '';
  const entries: Entry[] = [
    ['condition', condition.site],
    ['type', fixed(fields.type, declaration.type)],
    ['name', isSkipped && identity.failure ? undefined : name && { ...name, value: identity.nameValue }],
  ];
  if (isActive) {
    const properties = declaration.isModule ? moduleProperties(resource) : resource.properties;
    entries.push(
      ['id', isExtension ? undefined : { node: fields.name ?? node, frame, value: resource.id, isDerived: true }],
      ...Object.entries(placing),
      ...resource.fields.map(([key, site]): Entry => [
        key,
        unmarked(site.value) === null ? { ...site, isSkipped: true } : site,
      ]),
      ['dependsOn', fields.dependsOn && listPart(fields.dependsOn, frame, resource.dependsOn)],
      ['properties', properties],
    );
  }
  return objectPart(node, frame, entries, {
    resource,
    isSkipped,
    comment: [title, state].filter((text) => text !== '').join(': ') || undefined,
    note: isSkipped ? "The resource's condition is false, so Azure does not evaluate this." : undefined,
    extras: countSite && (index === 0n || index instanceof Unknown) ? [countSite] : undefined,
  });
}

/** A loop without iterations is shown as its count. */
function emptyLoopPart({ declaration, countSite }: Group, frame: Frame): Part[] {
  const { node, fields, type, loop } = declaration;
  if (!loop || !countSite) return [];
  const entries: Entry[] = [
    ['type', { node: fields.type ?? node, frame, value: type }],
    ['copy', objectPart(loop.node, frame, [['count', countSite]])],
  ];
  const note = 'The loop has no iterations, so Azure does not evaluate this.';
  return [
    objectPart(node, frame, entries, {
      isSkipped: countSite.value === 0n,
      comment: `${frame.deployment.loopName(loop).name}: no iterations`,
      note,
    }),
  ];
}

/** The evaluated template of one deployment, with its modules in place. */
export function outlineOf(deployment: Deployment): Part {
  const { template, frame } = deployment;
  const { node } = template;
  const section = (name: string, entries: Entry[]): Entry => [
    name,
    entries.length ? objectPart(node.get(name) ?? node, frame, entries) : undefined,
  ];
  const resources = deployment
    .allGroups()
    .flatMap((group) =>
      group.resources.length
        ? group.resources.map((resource) => resourcePart(resource, group))
        : emptyLoopPart(group, frame),
    );
  return objectPart(node, frame, [
    section(
      'parameters',
      template.parameters.all.map(({ name, node: own }, at) => [name, parameterPart(deployment, at, own)]),
    ),
    section(
      'variables',
      template.variables.all.map(({ name }, at) => [name, deployment.variable(at)]),
    ),
    ['resources', listPart(node.get('resources') ?? node, frame, resources)],
    section(
      'outputs',
      deployment.allOutputs().map((output) => [output.declaration.name, outputPart(output, frame)]),
    ),
  ]);
}
