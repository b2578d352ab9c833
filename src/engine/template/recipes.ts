import { listWords } from '../diagnostics/wording.ts';
import { abbreviate, rebase, unknownCall } from '../expression/residual.ts';
import type { JsonNode } from '../json/node.ts';
import { Failure, Unknown } from '../values/special.ts';
import type { Deployment } from './deployment.ts';
import type { Loop } from './frame.ts';
import { Group } from './group.ts';
import { evaluateJson, evaluateLoop } from './json-values.ts';
import { countFrame, loopCount } from './loops.ts';
import type { OutputDeclaration, ParameterDeclaration, VariableDeclaration } from './model.ts';
import { evaluateOutput, type Output } from './outputs.ts';
import { bindParameter, type Parameter } from './parameters.ts';
import type { ResourceDeclaration, ResourceLoop } from './resource-model.ts';
import { Resource, inCycle } from './resource.ts';
import type { Site } from './site.ts';
import type { Recipe, Waiting } from './slots.ts';

/** A declaration in one deployment of its template. */
export interface In<Declaration> {
  readonly deployment: Deployment;
  readonly declaration: Declaration;
}

/** A cycle that passes through a resource is one of dependencies, and is reported with those. */
function cycle({ run, frame }: Deployment, slot: Waiting, key: JsonNode): Unknown | Failure {
  const labels = run.slots.cycleFrom(slot);
  if (!labels.every((label) => label !== undefined)) return inCycle(slot.label ?? '');
  const chain = labels.length > 12 ? listWords(labels) : [...labels, labels[0]].join(' → ');
  const message = labels.length === 1 ? `${labels[0]} reads itself.` : `Each of these needs the next: ${chain}.`;
  return frame.fail({ code: 'value-cycle', message }, key.span);
}

export const PARAMETER: Recipe<Parameter, In<ParameterDeclaration>> = {
  compute: ({ deployment, declaration }) => bindParameter(deployment, declaration),
  onCycle: ({ deployment, declaration }, slot) => ({ value: cycle(deployment, slot, declaration.key) }),
  label: ({ declaration }) => `parameters('${declaration.name}')`,
};

export const VARIABLE: Recipe<Site, In<VariableDeclaration>> = {
  compute({ deployment: { frame, run }, declaration: { name, node, isLoop } }) {
    const site = isLoop ? evaluateLoop(node, { key: name, name }, frame) : evaluateJson(node, frame, 'outsideArrays');
    const local = () => unknownCall('variables', [name]);
    // In an outer-scope template an unknown is the parent's expression, which the template's own pass could not run.
    const value = run.exporting && frame.outer ? rebase(site.value, local, false) : abbreviate(site.value, local);
    return value === site.value ? site : { ...site, value };
  },
  onCycle: ({ deployment, declaration: { node, key } }, slot) => ({
    node,
    frame: deployment.frame,
    value: cycle(deployment, slot, key),
  }),
  label: ({ declaration }) => `variables('${declaration.name}')`,
};

export const OUTPUT: Recipe<Output, In<OutputDeclaration>> = {
  compute: ({ deployment, declaration }) => evaluateOutput(deployment, declaration),
  onCycle: ({ declaration }) => ({ declaration, condition: { verdict: true }, value: inCycle(declaration.name) }),
};

function iterationsOf(deployment: Deployment, loop: ResourceLoop, count: Group['count']): Loop[] {
  const { key, name } = deployment.loopName(loop);
  const iteration = (index: bigint | Unknown) => ({ key, name, index, isDefault: true, outer: undefined });
  if (count instanceof Failure) return [];
  if (count instanceof Unknown)
    return [iteration(deployment.run.symbols.identify(unknownCall('copyIndex', [], count.causes)))];
  const iterations = [];
  for (let index = 0; index < count; index++) iterations.push(iteration(BigInt(index)));
  return iterations;
}

function expand({ deployment, declaration }: In<ResourceDeclaration>): Group {
  const { run, frame } = deployment;
  const { parent, loop } = declaration;
  if (parent) {
    const { resources, count } = deployment.group(parent);
    run.budget.addResources(resources.length);
    return new Group(
      declaration,
      count,
      resources.map((one) => new Resource(declaration, frame, one.frame.loops, one)),
    );
  }
  const countSite = loop && evaluateJson(loop.count, countFrame(frame));
  const count = countSite ? loopCount(countSite) : 1;
  run.budget.addResources(typeof count === 'number' ? count : 1);
  const iterations = loop ? iterationsOf(deployment, loop, count) : [undefined];
  return new Group(
    declaration,
    count,
    iterations.map((one) => new Resource(declaration, frame, one)),
    countSite,
  );
}

export const GROUP: Recipe<Group, In<ResourceDeclaration>> = {
  compute: expand,
  onCycle: ({ declaration }) => new Group(declaration, inCycle(declaration.type), []),
};
