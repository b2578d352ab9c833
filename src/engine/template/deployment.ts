import { listWords } from '../diagnostics/wording.ts';
import { abbreviate, rebase, unknownCall } from '../expression/residual.ts';
import type { JsonNode } from '../json/node.ts';
import { LIMITS, LimitExceeded } from '../limits.ts';
import { Failure, Unknown, unmarked } from '../values/special.ts';
import type { Value } from '../values/value.ts';
import { NO_ARGUMENTS, type Arguments } from './arguments.ts';
import { Frame } from './frame.ts';
import { evaluateJson, evaluateLoop } from './json-values.ts';
import type { Link } from './linked.ts';
import { Lookup } from './lookup.ts';
import { countFrame, loopCount } from './loops.ts';
import type { Template, VariableDeclaration } from './model.ts';
import { evaluateOutput, type Output } from './outputs.ts';
import { bindParameter, type Parameter } from './parameters.ts';
import type { ResourceDeclaration, ResourceLoop } from './resource-model.ts';
import { Resource, inCycle } from './resource.ts';
import type { Run } from './run.ts';
import type { Site } from './site.ts';
import { Slot } from './slots.ts';
import type { Target } from './target.ts';

/** What one resource declaration expands to. */
export interface Group {
  readonly declaration: ResourceDeclaration;
  /** With an unknown count, one stands for them all. */
  readonly resources: readonly Resource[];
  readonly count: number | Unknown | Failure;
  readonly countSite?: Site;
}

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
  readonly lookup = new Lookup(this);
  /** Set by whoever starts the deployment, before anything is read from it. */
  arguments: Arguments = NO_ARGUMENTS;
  /** What `resourceGroup()` and its like return here. */
  readonly supplied = new Map<string, Value>();

  private readonly parameters: (Slot<Parameter> | undefined)[] = [];
  private readonly variables: (Slot<Site> | undefined)[] = [];
  private readonly outputs: (Slot<Output> | undefined)[] = [];
  private readonly groups = new Map<ResourceDeclaration, Slot<Group>>();

  constructor(run: Run, template: Template, placement: Placement) {
    this.run = run;
    this.template = template;
    this.number = run.deploymentCount++;
    this.depth = placement.module ? placement.module.deployment.depth + 1 : 0;
    if (this.depth > LIMITS.moduleDepth) throw new LimitExceeded('moduleDepth');
    this.target = placement.target;
    this.name = placement.name;
    this.nameMarks = placement.nameMarks;
    this.module = placement.module;
    this.link = placement.link;
    this.condition = placement.condition;
    this.frame = new Frame(this, { outer: placement.outer });
  }

  get modulePath(): string[] {
    return this.module ? [...this.module.deployment.modulePath, this.module.label] : [];
  }

  /** Azure cannot check it before the deployment starts, since its parameters wait on deployed resources. */
  get startsLate(): boolean {
    return this.module !== undefined && (this.module.readsRuntime || this.module.deployment.startsLate);
  }

  parameter(position: number): Parameter {
    const declaration = this.template.parameters.all[position];
    if (!declaration) throw new RangeError(`No parameter ${position}.`);
    const slot: Slot<Parameter> = (this.parameters[position] ??= new Slot(
      this.run.slots,
      () => bindParameter(this, declaration),
      () => ({ value: this.cycle(slot, declaration.key) }),
      `parameters('${declaration.name}')`,
    ));
    return slot.get();
  }

  variable(position: number): Site {
    const declaration = this.template.variables.all[position];
    if (!declaration) throw new RangeError(`No variable ${position}.`);
    const slot: Slot<Site> = (this.variables[position] ??= new Slot(
      this.run.slots,
      () => this.evaluateVariable(declaration),
      () => ({ node: declaration.node, frame: this.frame, value: this.cycle(slot, declaration.key) }),
      `variables('${declaration.name}')`,
    ));
    return slot.get();
  }

  output(position: number): Output {
    const declaration = this.template.outputs.all[position];
    if (!declaration) throw new RangeError(`No output ${position}.`);
    return (this.outputs[position] ??= new Slot<Output>(
      this.run.slots,
      () => evaluateOutput(this, declaration),
      () => ({ declaration, condition: { verdict: true }, value: inCycle(declaration.name) }),
    )).get();
  }

  allOutputs(): Output[] {
    return this.template.outputs.all.map((_, position) => this.output(position));
  }

  group(declaration: ResourceDeclaration): Group {
    let slot = this.groups.get(declaration);
    if (!slot) {
      const unexpanded = () => ({ declaration, resources: [], count: inCycle(declaration.type) });
      this.groups.set(
        declaration,
        (slot = new Slot<Group>(this.run.slots, () => this.expand(declaration), unexpanded)),
      );
    }
    return slot.get();
  }

  allGroups(): Group[] {
    return this.template.resources.map((declaration) => this.group(declaration));
  }

  allResources(): Resource[] {
    return this.allGroups().flatMap(({ resources }) => resources);
  }

  /** A resource loop's name may be an expression. */
  loopName({ name }: ResourceLoop): string {
    const value = unmarked(evaluateJson(name, this.frame).value);
    return typeof value === 'string' ? value : name.source;
  }

  private evaluateVariable({ name, node, isLoop }: VariableDeclaration): Site {
    const site = isLoop ? evaluateLoop(node, name, this.frame) : evaluateJson(node, this.frame, 'outsideArrays');
    const local = () => unknownCall('variables', [name]);
    // In an outer-scope template an unknown is the parent's expression, which the template's own pass could not run.
    const value =
      this.run.exporting && this.frame.outer ? rebase(site.value, local, false) : abbreviate(site.value, local);
    return value === site.value ? site : { ...site, value };
  }

  private expand(declaration: ResourceDeclaration): Group {
    const { parent, loop } = declaration;
    const make = (frame: Frame, parentResource?: Resource) => new Resource(declaration, frame, parentResource);
    if (parent) {
      const { resources, count } = this.group(parent);
      this.run.budget.addResources(resources.length);
      return { declaration, count, resources: resources.map((resource) => make(resource.frame, resource)) };
    }
    const countSite = loop && evaluateJson(loop.count, countFrame(this.frame));
    const count = countSite ? loopCount(countSite) : 1;
    this.run.budget.addResources(typeof count === 'number' ? count : 1);
    if (!loop) return { declaration, count, resources: [make(this.frame)] };
    const name = this.loopName(loop);
    const iteration = (index: bigint | Unknown) =>
      make(
        this.frame.with({
          loops: { name, index, isDefault: true, outer: undefined },
          undecided: index instanceof Unknown,
        }),
      );
    const resources =
      count instanceof Failure
        ? []
        : count instanceof Unknown
          ? [iteration(this.run.symbols.identify(unknownCall('copyIndex', [], count.causes)))]
          : Array.from({ length: count }, (_, index) => iteration(BigInt(index)));
    return { declaration, count, countSite, resources };
  }

  /** A cycle that passes through a resource is one of dependencies, and is reported with those. */
  private cycle(slot: Slot<unknown>, key: JsonNode): Unknown | Failure {
    const labels = this.run.slots.cycleFrom(slot);
    if (!labels.every((label) => label !== undefined)) return inCycle(slot.label ?? '');
    const chain = labels.length > 12 ? listWords(labels) : [...labels, labels[0]].join(' → ');
    const message = labels.length === 1 ? `${labels[0]} reads itself.` : `Each of these needs the next: ${chain}.`;
    return this.frame.fail({ code: 'value-cycle', message }, key.span);
  }
}
