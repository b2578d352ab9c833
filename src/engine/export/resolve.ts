import type { EvaluationInput } from '../api/input.ts';
import type { ResolvedTemplate, ResolveOptions } from '../api/resolved-template.ts';
import { evaluationOf } from '../evaluation.ts';
import { isExpression } from '../expression/parse.ts';
import { outlineOf, type Part } from '../inspect/outline.ts';
import { writeJson } from '../json/write.ts';
import type { Deployment } from '../template/deployment.ts';
import { evaluateDeployment } from '../template/evaluate.ts';
import { HOLDS_UNKNOWN, measure } from '../values/measure.ts';
import { ArmObject } from '../values/object.ts';
import { LIVE, MOCKED, PREDICTED } from '../values/special.ts';
import type { Plain } from '../values/value.ts';
import { objectOf } from './resources.ts';
import { Scope } from './scope.ts';
import { TemplateWriter } from './template.ts';
import { ValueWriter } from './values.ts';

const READS_AZURE = /\b(?:references?|list\w*|providers|pickZones|roleDefinitions|to(?:Logical|Physical)Zones?)\s*\(/i;

/** The expressions that asked Azure or a module, and no longer do. */
function resolvedIn(root: Deployment): ResolvedTemplate['resolved'] {
  const resolved = new Map<string, ResolvedTemplate['resolved'][number]>();
  const visit = ({ node, value, children = [], isData }: Part): void => {
    children.forEach(visit);
    const expression = node.string;
    if (isData || expression === undefined || !isExpression(expression) || !READS_AZURE.test(expression)) return;
    const { holds } = measure(value);
    const source = holds & MOCKED ? 'mock' : holds & LIVE ? 'live' : holds & PREDICTED ? 'predicted' : 'module';
    const isOfModule = source !== 'module' || /outputs/i.test(expression);
    if (!(holds & HOLDS_UNKNOWN) && isOfModule) resolved.set(expression, { expression, source });
  };
  visit(outlineOf(root));
  return [...resolved.values()];
}

function suppliedTo({ deployment, parameters }: Scope): string {
  const entries = deployment.arguments.given.all.flatMap(({ name, site, keyVault }): [string, Plain][] => {
    const isRead = parameters.has(deployment.template.parameters.positionOf(name) ?? -1);
    if (!isRead || measure(site.value).holds & HOLDS_UNKNOWN) return [];
    return [
      [name, objectOf(keyVault === undefined ? { value: site.value as Plain } : { reference: keyVault as Plain })],
    ];
  });
  return writeJson(ArmObject.from(entries), '  ');
}

/** A deployable template in which every known value is written out, and everything else is still an expression. */
export function resolveTemplate(
  input: EvaluationInput,
  { inlinePredicted = false }: ResolveOptions = {},
): ResolvedTemplate {
  const outcome = evaluateDeployment(input, { recording: true, exporting: { inlinePredicted } });
  const { run, root, scope } = outcome;
  const evaluation = evaluationOf(outcome);
  const diagnostics = evaluation.diagnostics();
  const nothing = { parameters: '{}', scope, resolved: [], left: [], sources: [], diagnostics };
  if (!root || diagnostics.some(({ severity }) => severity === 'error')) return nothing;
  const rootScope = new Scope(root);
  const left = new Map<string, string>();
  let message = '';
  const template = run.attempt(
    () => writeJson(new TemplateWriter(new ValueWriter([rootScope], left)).write(), '  '),
    (limit) => (message = `Writing the template out passes ${limit}.`),
  );
  if (template === undefined) {
    const fault = { code: 'limit-exceeded', message } as const;
    const span = { file: run.templatePath, start: 0, end: 0 };
    const refusal = run.diagnostics.describe({
      fault,
      severity: 'error',
      span,
      expression: undefined,
      frame: undefined,
      occurrences: new Map(),
    });
    return { ...nothing, diagnostics: [{ ...refusal, instance: 0 }, ...diagnostics] };
  }
  return {
    template: `${template}\n`,
    parameters: suppliedTo(rootScope),
    scope,
    resolved: run.attempt(() => resolvedIn(root)) ?? [],
    left: [...left].map(([expression, reason]) => ({ expression, reason })),
    sources: evaluation
      .items()
      .flatMap(({ id, state, selection }) =>
        id.startsWith('/') && state !== 'skipped' && state !== 'existing' ? [{ id, selection }] : [],
      ),
    diagnostics,
  };
}
