import { LIMITS, LimitExceeded } from '../limits.ts';
import type { Unknown } from '../values/special.ts';
import type { Value } from '../values/value.ts';
import { NO_ARGUMENTS, type Arguments } from './arguments.ts';
import { Frame, type LoopName } from './frame.ts';
import type { Group } from './group.ts';
import { evaluateJson } from './json-values.ts';
import type { Link } from './linked.ts';
import { Lookup } from './lookup.ts';
import { loopNameOf } from './loops.ts';
import type { OutputDeclaration, ParameterDeclaration, Template, VariableDeclaration } from './model.ts';
import type { Output } from './outputs.ts';
import type { Parameter } from './parameters.ts';
import { GROUP, OUTPUT, PARAMETER, VARIABLE, type In } from './recipes.ts';
import type { ResourceDeclaration, ResourceLoop } from './resource-model.ts';
import type { Resource } from './resource.ts';
import type { Run } from './run.ts';
import type { Site } from './site.ts';
import { Slot, type Recipe } from './slots.ts';
import type { Target } from './target.ts';

export interface Placement {
  target: Target;
  /** Symbolic text. */
  name: string;
  nameMarks: number;
  module?: Resource;
  /** The frame that evaluates the template's text first, when its scope is the outer one. */
  outer?: Frame;
  link?: Link;
  /** Present when it is not known whether the module, or one around it, is deployed. */
  condition?: Unknown;
}

/** What a deployment has worked out on the way to its outputs. */
interface Work {
  readonly parameters: (Slot<Parameter, In<ParameterDeclaration>> | undefined)[];
  readonly variables: (Slot<Site, In<VariableDeclaration>> | undefined)[];
  readonly groups: (Slot<Group, In<ResourceDeclaration>> | undefined)[];
  lookup: Lookup | undefined;
  supplied: Map<string, Value> | undefined;
}

/** One deployment of one template: the outermost, or a module in one iteration. Everything in it is computed on demand. */
export class Deployment {
  readonly run: Run;
  readonly template: Template;
  readonly number: number;
  readonly depth: number;
  readonly target: Target;
  readonly name: string;
  readonly nameMarks: number;
  readonly module: Resource | undefined;
  readonly link: Link | undefined;
  readonly condition: Unknown | undefined;
  readonly frame: Frame;
  /** Set by whoever starts the deployment, before anything is read from it. */
  arguments: Arguments = NO_ARGUMENTS;

  private readonly outputs: (Slot<Output, In<OutputDeclaration>> | undefined)[] = [];
  private ownWork: Work | undefined = undefined;

  constructor(run: Run, template: Template, placement: Placement) {
    this.run = run;
    this.template = template;
    this.number = run.deploymentCount++;
    this.depth = placement.module ? placement.module.deployment.depth + 1 : 0;
    if (this.depth > LIMITS.moduleDepth) throw new LimitExceeded('moduleDepth');
    if (this.number > LIMITS.modules) throw new LimitExceeded('modules');
    this.target = placement.target;
    this.name = placement.name;
    this.nameMarks = placement.nameMarks;
    this.module = placement.module;
    this.link = placement.link;
    this.condition = placement.condition;
    this.frame = placement.outer ? new Frame(this).with({ outer: placement.outer }) : new Frame(this);
  }

  get lookup(): Lookup {
    return (this.work.lookup ??= new Lookup(this));
  }

  /** What `resourceGroup()` and its like return here. */
  get supplied(): Map<string, Value> {
    return (this.work.supplied ??= new Map());
  }

  get modulePath(): string[] {
    return this.module ? [...this.module.deployment.modulePath, this.module.label] : [];
  }

  /** Azure cannot check it before the deployment starts, since its parameters wait on deployed resources. */
  get startsLate(): boolean {
    return this.module !== undefined && (this.module.readsRuntime || this.module.deployment.startsLate);
  }

  parameter(position: number): Parameter {
    return (this.work.parameters[position] ??= this.slot(PARAMETER, this.template.parameters.all[position])).get();
  }

  variable(position: number): Site {
    return (this.work.variables[position] ??= this.slot(VARIABLE, this.template.variables.all[position])).get();
  }

  output(position: number): Output {
    return (this.outputs[position] ??= this.slot(OUTPUT, this.template.outputs.all[position])).get();
  }

  allOutputs(): Output[] {
    return this.template.outputs.all.map((_, position) => this.output(position));
  }

  group(declaration: ResourceDeclaration): Group {
    return (this.work.groups[declaration.position] ??= this.slot(GROUP, declaration)).get();
  }

  allGroups(): Group[] {
    return this.template.resources.map((declaration) => this.group(declaration));
  }

  allResources(): Resource[] {
    const all = [];
    for (const { resources } of this.allGroups()) for (const resource of resources) all.push(resource);
    return all;
  }

  loopName({ name }: ResourceLoop): LoopName {
    return loopNameOf(evaluateJson(name, this.frame));
  }

  /** Frees all but the outputs. What is asked for after this is worked out again. */
  release(): void {
    this.ownWork = undefined;
  }

  private get work(): Work {
    const { parameters, variables, resources } = this.template;
    return (this.ownWork ??= {
      parameters: new Array<undefined>(parameters.all.length),
      variables: new Array<undefined>(variables.all.length),
      groups: new Array<undefined>(resources.length),
      lookup: undefined,
      supplied: undefined,
    });
  }

  private slot<Content, Declaration>(recipe: Recipe<Content, In<Declaration>>, declaration: Declaration | undefined) {
    if (!declaration) throw new RangeError('The template has no such declaration.');
    return new Slot(this.run.slots, recipe, { deployment: this, declaration });
  }
}
