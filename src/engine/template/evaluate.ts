import type { DeploymentScope, EvaluationInput } from '../api/input.ts';
import type { Origin } from '../expression/step.ts';
import type { JsonNode } from '../json/node.ts';
import { AZURE_LIMITS, LIMITS, passedLimit } from '../limits.ts';
import { sizeOf } from '../values/measure.ts';
import { Failure, Unknown } from '../values/special.ts';
import { NO_ARGUMENTS, argumentsOfFile, reportSurplus } from './arguments.ts';
import {
  checkAcrossModules,
  checkDuplicates,
  checkModule,
  checkResourceCount,
  isCheckedAcrossModules,
} from './checks.ts';
import { resolveDependsOn } from './dependencies.ts';
import { Deployment } from './deployment.ts';
import type { Group } from './group.ts';
import { readTemplate } from './model.ts';
import { checkCycles } from './ordering.ts';
import type { Resource } from './resource.ts';
import { Run, type RunOptions } from './run.ts';
import { headOf } from './shape.ts';
import { checkSkipped, parseUnevaluated } from './skipped.ts';
import { isBlank, isParametersFile, readSourceFile } from './source-files.ts';
import { contextText, rootTarget, scopeOfSchema } from './target.ts';
import { checkUserFunctions } from './user-functions.ts';

export interface Outcome {
  readonly run: Run;
  readonly scope: DeploymentScope;
  /** Absent when a file could not be read or a limit was passed. */
  readonly root?: Deployment;
  /** Of all modules, in the order of the source, but for those that are skipped. */
  readonly resources: readonly Resource[];
}

const megabytes = (size: number): string => `${(size / 2 ** 20).toFixed(1)} MB`;

/** Reads every slot of a deployment in the order of its source, so that every independent error is found. */
class Walk {
  readonly resources: Resource[] = [];
  private readonly run: Run;
  private readonly checkedTemplates = new Set<Deployment['template']>();
  private readonly runtimeCalls = new Map<Group['declaration'], Origin[]>();

  private readonly consume: RunOptions['consume'];

  constructor(run: Run, consume: RunOptions['consume']) {
    this.run = run;
    this.consume = consume;
  }

  deployment(deployment: Deployment): void {
    const { template } = deployment;
    const { budget } = this.run;
    this.run.deployments.push(deployment);
    if (!this.checkedTemplates.has(template)) checkUserFunctions(deployment);
    this.checkedTemplates.add(template);
    reportSurplus(deployment.arguments, template);
    const { length: parameterCount } = template.parameters.all;
    budget.spend(
      parameterCount + template.variables.all.length + template.resources.length + template.outputs.all.length,
    );
    for (let position = 0; position < parameterCount; position++) deployment.parameter(position);
    template.variables.all.forEach((_, position) => deployment.variable(position));
    const groups = deployment.allGroups();
    checkResourceCount(deployment, groups);
    let size = 0;
    for (const group of groups) size += this.group(deployment, group);
    for (const { value } of deployment.allOutputs()) budget.addResult(sizeOf(value ?? null));
    const resources = deployment.allResources();
    if (resources.length > 1) checkDuplicates(resources);
    checkCycles(resources);
    if (size > AZURE_LIMITS.templateSize)
      this.tooLarge(
        deployment.frame,
        'The resources of this template come',
        size,
        AZURE_LIMITS.templateSize,
        template.node,
      );
    // A nested type is read, and found wanting, only when a value meets it.
    for (const { fault, span } of template.faults) deployment.frame.fail(fault, span);
  }

  private group(deployment: Deployment, { declaration, resources }: Group): number {
    const unevaluated = () => {
      let calls = this.runtimeCalls.get(declaration);
      if (!calls) this.runtimeCalls.set(declaration, (calls = parseUnevaluated(declaration, deployment)));
      return calls;
    };
    if (resources.length === 0) unevaluated();
    let size = 0;
    for (const resource of resources) {
      if (resource.isSkipped) checkSkipped(resource, unevaluated());
      else {
        if (!this.consume || isCheckedAcrossModules(resource)) this.resources.push(resource);
        size += this.resource(resource);
        this.consume?.(resource);
      }
    }
    return size;
  }

  /** Gives its size. */
  private resource(resource: Resource): number {
    const { declaration, identity } = resource;
    if (!resource.isActive) return 0;
    resolveDependsOn(resource);
    let size = identity.id.length;
    for (const { value } of resource.payload) size += sizeOf(value);
    if (declaration.isModule) return size + this.module(resource);
    size += sizeOf(resource.properties?.value ?? null);
    this.run.budget.addResult(size);
    if (size > AZURE_LIMITS.resourceSize)
      this.tooLarge(resource.propertiesFrame, 'This resource comes', size, AZURE_LIMITS.resourceSize, declaration.node);
    return size;
  }

  private module(module: Resource): number {
    const { child, obstacle, sites, whole } = module.expansion;
    checkModule(module);
    const kept = this.resources.length;
    if (child) this.deployment(child);
    if (this.consume && this.resources.length === kept) child?.release();
    if (obstacle instanceof Unknown) {
      const at = sites.templateLink ?? sites.template ?? whole;
      if (at)
        module.frame.fail(
          { code: 'module-not-expanded', message: `This module is not expanded. ${obstacle.reason}` },
          headOf(at.node),
        );
    }
    const size = sizeOf(sites.parameters?.value ?? null);
    this.run.budget.addResult(size);
    return size;
  }

  private tooLarge(frame: Deployment['frame'], subject: string, size: number, limit: number, node: JsonNode): void {
    const message = `${subject} to about ${megabytes(size)} when evaluated, and Azure allows ${megabytes(limit)}.`;
    frame.fail({ code: 'template-too-large', message }, headOf(node));
  }
}

/** Clients send a template without its spaces and comments, so only the rest counts. */
function checkRequestSize({ template, frame }: Deployment): void {
  const { node } = template;
  const size = node.end - node.start > AZURE_LIMITS.templateSize ? node.compactSize : 0;
  if (size <= AZURE_LIMITS.templateSize) return;
  const message = `Without spaces this template has ${megabytes(size)}, and Azure allows ${megabytes(AZURE_LIMITS.templateSize)}.`;
  frame.fail({ code: 'template-too-large', message }, headOf(node));
}

function readRoot(run: Run): JsonNode | undefined {
  const { templatePath: file, input } = run;
  if (input.template.length <= LIMITS.inputSize && isBlank(input.template)) {
    run.diagnostics.add({ code: 'empty-template', message: 'There is no template yet.' }, { file, start: 0, end: 0 });
    return undefined;
  }
  const node = readSourceFile(run, file, input.template);
  if (!node || !isParametersFile(node)) return node;
  run.diagnostics.add({ code: 'wrong-file', message: 'This is a parameters file, not a template.' }, headOf(node));
  return undefined;
}

function deploy(run: Run, consume: RunOptions['consume']): Outcome {
  const node = readRoot(run);
  const { parameters = '' } = run.input;
  const parametersNode = isBlank(parameters) ? null : readSourceFile(run, run.parametersPath, parameters);
  const scope = run.context.scope ?? scopeOfSchema(node?.get('$schema')?.string ?? '');
  if (!node) return { run, scope, resources: [] };
  const template = readTemplate(run, node, true);
  const root = new Deployment(run, template, {
    target: rootTarget(run, scope),
    name: contextText(run, 'deploymentName'),
    nameMarks: 0,
  });
  if (parametersNode === undefined) return { run, scope, resources: [] };
  root.arguments = parametersNode
    ? argumentsOfFile(parametersNode, template, root.frame.at('parametersFile'))
    : NO_ARGUMENTS;
  checkRequestSize(root);
  const walk = new Walk(run, consume);
  walk.deployment(root);
  const { resources } = walk;
  checkAcrossModules(
    run,
    resources.filter((resource) => !(resource.condition.verdict instanceof Failure)),
  );
  for (const check of run.afterwards) check(resources);
  return { run, scope, root, resources };
}

export function evaluateDeployment(input: EvaluationInput, options?: RunOptions): Outcome {
  const run = new Run(input, options);
  try {
    return deploy(run, options?.consume);
  } catch (thrown) {
    const message = `This passes ${passedLimit(thrown)}.`;
    run.texts.forEach((text, file) => text.length > LIMITS.inputSize && run.texts.delete(file));
    run.diagnostics.add(
      { code: 'limit-exceeded', message },
      run.lastEvaluated ? headOf(run.lastEvaluated) : { file: run.templatePath, start: 0, end: 0 },
    );
    return { run, scope: run.context.scope ?? 'resourceGroup', resources: [] };
  } finally {
    run.finished = true;
  }
}
