import { unknownCall } from '../expression/residual.ts';
import { hasToken } from '../expression/symbols.ts';
import { readJson, type JsonNode } from '../json/node.ts';
import { writeJson } from '../json/write.ts';
import { HOLDS_SPECIAL, firstSpecial, holds } from '../values/measure.ts';
import { Failure, Unknown, marksOf, unmarked, withMarks } from '../values/special.ts';
import { isObject, type Plain } from '../values/value.ts';
import { NO_ARGUMENTS, argumentsOfFile, argumentsOfModule, type Arguments } from './arguments.ts';
import { Deployment } from './deployment.ts';
import type { Frame } from './frame.ts';
import { evaluateJson } from './json-values.ts';
import { resolveLink, type Link } from './linked.ts';
import { readTemplate, type Template } from './model.ts';
import type { Resource } from './resource.ts';
import { evaluationScopeOf, isEvaluatedByParent } from './resource-model.ts';
import { headOf } from './shape.ts';
import type { Site } from './site.ts';
import { groupTarget, managementGroupTarget, scopeOfSchema, subscriptionTarget, type Target } from './target.ts';

export interface Expansion {
  /** Its evaluated properties but the template, by their names as written. */
  readonly sites: Record<string, Site>;
  /** When one expression gives all the properties, which `sites` are then parts of. */
  readonly whole?: Site;
  readonly child?: Deployment;
  /** Why there is no child. */
  readonly obstacle?: Unknown | Failure;
}

type Source = { root: JsonNode; link?: Link; outer?: Frame } | Unknown | Failure;

const SECTIONS = ['parameters', 'variables', 'resources', 'outputs', 'functions'];

const present = (node: JsonNode | undefined) => (node?.isNull ? undefined : node);

export const hasOuterScope = ({ declaration, deployment }: Resource): boolean =>
  isEvaluatedByParent(declaration.fields.properties, deployment.template.node);

/** Whether expressions give its very structure, so that it cannot be read before it is evaluated. */
const isComputed = (template: JsonNode): boolean =>
  template.kind === 'string' ||
  SECTIONS.some((name) => template.get(name)?.kind === 'string') ||
  (template.get('resources')?.items ?? []).some(
    (item) => item.kind === 'string' || item.get('type')?.string?.startsWith('['),
  );

function computedTemplate({ node, frame, value }: Site): Source {
  if (holds(value, HOLDS_SPECIAL)) {
    const causes = [{ reason: 'The template is computed from a value that is not plain.' }];
    return firstSpecial(value, Failure) ?? firstSpecial(value, Unknown) ?? unknownCall('reference', [], causes);
  }
  if (!isObject(value))
    return frame.fail({ code: 'module-definition', message: '`template` must be an object.' }, node.span);
  const file = `computed:${node.document.file}:${node.start}:${frame.instanceKey}`;
  const text = writeJson(value as Plain, '  ');
  frame.run.texts.set(file, text);
  return { root: readJson(text, file).root };
}

function sourceOf(module: Resource, frame: Frame, sites: Expansion['sites']): Source {
  const { node, fields } = module.declaration;
  const template = present(fields.properties?.get('template'));
  const link = sites.templateLink;
  const wrong = (message: string, at: JsonNode) => frame.fail({ code: 'module-definition', message }, headOf(at));
  if (link && unmarked(link.value) !== null) {
    return template ? wrong('A module has a `template` or a `templateLink`, not both.', link.node) : resolveLink(link);
  }
  if (sites.template) return computedTemplate(sites.template);
  if (!template) return wrong('A module needs a `template` or a `templateLink`.', fields.properties ?? node);
  const scope = evaluationScopeOf(fields.properties);
  if (scope && !/^(inner|outer|notspecified)$/i.test(scope.string ?? ''))
    return wrong("The scope is 'inner' or 'outer'.", scope);
  if (!hasOuterScope(module)) {
    if (template.kind === 'object') return { root: template, outer: frame.outer };
    return wrong('With the inner scope, `template` must be written out as an object.', template);
  }
  if (scope && module.deployment.template.languageVersion !== undefined) {
    frame.fail(
      { code: 'language-version', message: 'With a `languageVersion`, a nested template has the inner scope.' },
      scope.span,
    );
  }
  if (!isComputed(template)) return { root: template, outer: frame };
  return computedTemplate((sites.template = evaluateJson(template, frame, 'anywhere')));
}

/** An unknown `scope` may be of any kind, so the nested template's `$schema` has to tell. */
function targetOf(module: Resource, template: Template): Target {
  const { scopeId, target, marks } = module.identity;
  if (!hasToken(scopeId.charAt(0))) return target;
  const { symbols } = module.deployment.run;
  const part = (name: string) => symbols.encode(unknownCall(name, [symbols.decode(scopeId, marks)])) as string;
  switch (scopeOfSchema(template.schema)) {
    case 'resourceGroup':
      return groupTarget(part('subscription'), part('resourceGroup'), marks);
    case 'subscription':
      return subscriptionTarget(part('subscription'), marks);
    case 'managementGroup':
      return managementGroupTarget(part('managementGroup'), marks);
    case 'tenant':
      return target;
  }
}

function argumentsOf(sites: Expansion['sites'], template: Template, frame: Frame): Arguments {
  if (sites.parameters) return argumentsOfModule(sites.parameters);
  if (!sites.parametersLink) return NO_ARGUMENTS;
  const linked = resolveLink(sites.parametersLink);
  if (linked instanceof Unknown || linked instanceof Failure) return { ...NO_ARGUMENTS, all: linked };
  return argumentsOfFile(linked.root, template, frame.at('parametersFile'));
}

const PROPER_NAMES = new Map(
  ['parameters', 'parametersLink', 'template', 'templateLink', 'mode'].map((name) => [name.toLowerCase(), name]),
);

export function expandModule(module: Resource): Expansion {
  const { run } = module.deployment;
  const frame = module.propertiesFrame;
  const { properties } = module.declaration.fields;
  const sites = Object.create(null) as Expansion['sites'];
  const whole = properties?.kind === 'string' ? evaluateJson(properties, frame) : undefined;
  const computed = unmarked(whole?.value ?? null);
  if (computed instanceof Unknown || computed instanceof Failure) return { sites, whole, obstacle: computed };
  for (const [name, value] of whole && isObject(computed) ? computed.entries() : []) {
    sites[PROPER_NAMES.get(name.toLowerCase()) ?? name] = {
      ...(whole as Site),
      value: withMarks(value, marksOf(whole?.value)),
    };
  }
  for (const { name, value } of properties?.members ?? []) {
    const folded = name.toLowerCase();
    if (folded !== 'template' && !value.isNull)
      sites[PROPER_NAMES.get(folded) ?? name] = evaluateJson(value, frame, 'anywhere');
  }
  const source = sourceOf(module, frame, sites);
  if (source instanceof Unknown || source instanceof Failure) return { sites, whole, obstacle: source };
  const template = readTemplate(run, source.root, false);
  const { name, marks } = module.identity;
  const { link, outer } = source;
  const child = new Deployment(run, template, {
    target: targetOf(module, template),
    name,
    nameMarks: marks,
    module,
    link,
    outer,
    condition: module.doubt,
  });
  child.arguments = argumentsOf(sites, template, frame);
  return { sites, whole, child };
}
