import type { Range, Span } from '../api/location.ts';
import type { Fault } from '../diagnostics/fault.ts';
import { findFunction, unknownFunctionFault } from '../functions/registry.ts';
import type { Frame } from '../template/frame.ts';
import { callUserFunction } from '../template/user-functions.ts';
import { Failure, Marked, PREDICTED, SECRET, Unknown, marksOf, unmarked, withMarks } from '../values/special.ts';
import { isObject, type Open, type Value } from '../values/value.ts';
import { accessFault, memberOf } from './access.ts';
import { Invocation } from './invocation.ts';
import { DEEPEST_PRINTED } from './print.ts';
import { unknownMember, unknownOf } from './residual.ts';
import { Stages } from './stages.ts';
import type { Origin, Step } from './step.ts';
import { STAGE_HEIGHT, type Access, type CallExpression, type Expression } from './syntax.ts';

export interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
}

export const MISPREDICTED = [{ reason: 'What the template declares does not give a value here; Azure may.' }];

export function spanIn({ node, computed }: Origin, { start, end }: Range): Span {
  return computed ? node.span : { file: node.document.file, start: node.offsetOf(start), end: node.offsetOf(end) };
}

/** Evaluates one expression string. With a `step` it also records the trace, so that the two cannot disagree. */
export class Evaluator {
  readonly frame: Frame;
  readonly origin: Origin;
  step: Step | undefined;
  bindings: Binding | undefined = undefined;
  readRuntime = false;
  /** Whether Azure runs this part depends on an unknown. */
  speculating = false;
  /** The runtime call whose arguments are being evaluated, and the lambda variables that they cannot see. */
  runtimeCall: { name: string; bindings: Binding | undefined } | undefined = undefined;
  /** Set while a deep expression is being evaluated. */
  stages: Stages | undefined = undefined;

  constructor(frame: Frame, origin: Origin, step?: Step) {
    this.frame = frame;
    this.origin = origin;
    this.step = step;
  }

  /** Errors are not reported. */
  get quiet(): boolean {
    return this.speculating || this.frame.quiet;
  }

  evaluate(expression: Expression, role?: string): Value {
    if (expression.kind === 'literal' || expression.height < STAGE_HEIGHT) return this.evaluateNow(expression, role);
    if (!this.stages) return new Stages(this).run(expression, role);
    const isStage = expression.heightInStage === STAGE_HEIGHT;
    return isStage ? this.stages.reach(expression, role) : this.evaluateNow(expression, role);
  }

  evaluateNow(expression: Expression, role: string | undefined): Value {
    const parent = this.step;
    if (!parent) return this.compute(expression);
    const step = (this.step = this.record(expression, role));
    step.value = this.compute(expression);
    this.step = parent;
    return step.value;
  }

  /** Adds a step without a value to the trace that is being recorded. */
  record(expression: Expression, role?: string): Step {
    const step = { role, at: { origin: this.origin, expression }, children: [] };
    this.step?.children.push(step);
    return step;
  }

  /** `marks` are those of the values that the fault speaks of. */
  fail(at: Range, fault: Fault, marks = 0): Failure {
    const { diagnostics } = this.frame.run;
    const told = marks & SECRET || this.frame.secretText ? diagnostics.withoutSecrets(fault) : fault;
    if (!this.quiet) this.report(at, told);
    return new Failure(told.code, told.message);
  }

  report(at: Range, fault: Fault): void {
    const { frame, origin } = this;
    const expression = frame.secretText ? undefined : origin.text.slice(at.start, at.end);
    const note = origin.computed
      ? ' This text was itself the result of an expression, and is evaluated a second time.'
      : '';
    frame.run.diagnostics.add({ ...fault, message: fault.message + note }, spanIn(origin, at), frame, expression);
  }

  private compute(expression: Expression): Value {
    if (expression.kind === 'literal') return expression.value;
    const { budget } = this.frame.run;
    budget.enter();
    const value = expression.kind === 'call' ? this.call(expression) : this.access(expression);
    budget.leave();
    return value;
  }

  private call(call: CallExpression): Value {
    const builtIn = (call.builtIn ??= findFunction(call.name) ?? null);
    if (builtIn) {
      const direct = this.step ? undefined : builtIn.declaration.shortcut?.(this.frame, call.args);
      return direct === undefined ? new Invocation(this, call, builtIn).perform() : direct;
    }
    return (
      callUserFunction(this, call) ?? this.fail(call, unknownFunctionFault(call.name, this.frame.deployment.template))
    );
  }

  private access(source: Access): Value {
    const target = this.evaluate(source.target);
    const key = source.key.kind === 'literal' ? source.key.value : this.evaluate(source.key, 'index');
    if (target instanceof Failure) return target;
    if (key instanceof Failure) return key;
    const bareKey = unmarked(key);
    if (typeof bareKey === 'string' || typeof bareKey === 'bigint') {
      const member = memberOf(target, bareKey);
      if (key instanceof Marked) key.trail?.use();
      if (member !== undefined) return withMarks(member, marksOf(key));
      // A very deep unknown is printed from its source, which a plain member does not keep.
      const isPlain = target instanceof Unknown && target.depth < DEEPEST_PRINTED && !(marksOf(key) & SECRET);
      if (isPlain) return unknownMember(target, bareKey);
    }
    const marks = marksOf(target) | marksOf(key);
    const residual = { kind: 'access', target, key, source } as const;
    if (target instanceof Unknown || key instanceof Unknown) return unknownOf(residual, [target, key]);
    if (marks & PREDICTED) return unknownOf(residual, [target, key], MISPREDICTED);
    // Finding the nearest name looks at every key.
    const container = unmarked(target);
    if (isObject(container)) this.frame.run.budget.spend(container.size);
    return this.fail(source, accessFault(container as Open, bareKey as Open, marks), marks);
  }
}
