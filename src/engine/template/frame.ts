import type { Span } from '../api/location.ts';
import type { Fault } from '../diagnostics/fault.ts';
import type { Step } from '../expression/step.ts';
import { Failure, SECRET, type Unknown } from '../values/special.ts';
import type { Value } from '../values/value.ts';
import type { Deployment } from './deployment.ts';
import type { UserFunction } from './model.ts';
import type { Resource } from './resource.ts';
import type { Run } from './run.ts';

/** Which part of a template is being evaluated. Azure allows different functions in each. */
export type Place =
  | 'default'
  | 'variable'
  | 'function'
  | 'count'
  | 'condition'
  /** Any other field of a resource but its properties. */
  | 'resource'
  | 'properties'
  | 'output'
  | 'parametersFile'
  /** An expression typed into the debugger, where everything is allowed. */
  | 'console';

export interface LoopName {
  /** What `copyIndex()` and `dependsOn` find it by. */
  readonly key: string;
  /** What people are shown: the key, or its source where that is secret. */
  readonly name: string;
}

export interface Loop extends LoopName {
  /** Unknown in the one iteration that stands for a loop whose count is unknown. */
  readonly index: bigint | Unknown;
  /** A resource or output loop, which `copyIndex()` finds without a name. */
  readonly isDefault: boolean;
  readonly outer: Loop | undefined;
}

export interface UserCall {
  readonly declaration: UserFunction;
  readonly args: readonly Value[];
  /** Each argument's trace, when one is being recorded. */
  readonly steps: readonly Step[] | undefined;
  readonly caller: Frame;
}

interface Settings {
  place: Place;
  resource: Resource | undefined;
  loops: Loop | undefined;
  /** Evaluates every string first, when the template is nested with the outer scope. */
  outer: Frame | undefined;
  /** Inside a loop's input, whose results Azure evaluates again. */
  twice: boolean;
  /** Errors are not reported. */
  quiet: boolean;
  /** The resource is switched off, and is evaluated only to see what Azure might still read. */
  skipped: boolean;
  /** Whether Azure gets here depends on an unknown. */
  undecided: boolean;
  /** The text being evaluated was computed from a secret. */
  secretText: boolean;
  call: UserCall | undefined;
}

/** Where an expression is evaluated: all that its value depends on besides its text. */
export class Frame implements Readonly<Settings> {
  readonly run: Run;
  readonly deployment: Deployment;
  readonly place: Place;
  readonly resource: Resource | undefined;
  readonly loops: Loop | undefined;
  readonly outer: Frame | undefined;
  readonly twice: boolean;
  readonly quiet: boolean;
  readonly skipped: boolean;
  readonly undecided: boolean;
  readonly secretText: boolean;
  readonly call: UserCall | undefined;

  constructor(deployment: Deployment, base?: Frame) {
    this.run = deployment.run;
    this.deployment = deployment;
    this.place = base?.place ?? 'variable';
    this.resource = base?.resource;
    this.loops = base?.loops;
    this.outer = base?.outer;
    this.twice = base?.twice ?? false;
    this.quiet = base?.quiet ?? false;
    this.skipped = base?.skipped ?? false;
    this.undecided = base?.undecided ?? false;
    this.secretText = base?.secretText ?? false;
    this.call = base?.call;
  }

  with(changes: Partial<Settings>): Frame {
    return Object.assign(new Frame(this.deployment, this), changes);
  }

  /** The two changes that every resource makes have methods of their own, since `with` takes several times as long. */
  at(place: Place): Frame {
    const frame: Settings = new Frame(this.deployment, this);
    frame.place = place;
    return frame as Frame;
  }

  of(resource: Resource, loops: Loop | undefined): Frame {
    const frame: Settings = this.at('resource');
    frame.resource = resource;
    frame.loops = loops;
    frame.undecided = loops !== undefined && typeof loops.index !== 'bigint';
    return frame as Frame;
  }

  get isUndecided(): boolean {
    return this.undecided || this.deployment.condition !== undefined;
  }

  /** Equal for the frames of one iteration in one deployment of a module. */
  get instanceKey(): string {
    let key = String(this.deployment.number);
    for (let loop = this.loops; loop; loop = loop.outer) key += `,${typeof loop.index === 'bigint' ? loop.index : '?'}`;
    return key;
  }

  /** Such as `network › subnets[2]`. */
  get instanceLabel(): string {
    const loops = [];
    for (let loop = this.loops; loop; loop = loop.outer) {
      loops.unshift(`${loop.name}[${typeof loop.index === 'bigint' ? loop.index : '?'}]`);
    }
    const call =
      this.call && `${this.call.declaration.name}(${this.call.args.map((arg) => this.run.show(arg, 24)).join(', ')})`;
    return [...this.deployment.modulePath, ...loops, ...(call ? [call] : [])].join(' › ');
  }

  /** `marks` are those of the values that the fault speaks of. */
  fail(fault: Fault, span: Span, marks = 0): Failure {
    const { diagnostics } = this.run;
    const told = marks & SECRET ? diagnostics.withoutSecrets(fault) : fault;
    if (!this.quiet) diagnostics.add(told, span, this);
    return new Failure(told.code, told.message);
  }
}
