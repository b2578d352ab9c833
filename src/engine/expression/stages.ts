import type { Value } from '../values/value.ts';
import type { Evaluator } from './evaluator.ts';
import type { Step } from './step.ts';
import type { Expression } from './syntax.ts';

const DESCEND = new Error('The stack is unwound, to evaluate a deep part of an expression from its bottom.');

/** A sub-expression with the state of the evaluator where it was reached. */
interface Stage extends Pick<Evaluator, 'bindings' | 'speculating' | 'runtimeCall'> {
  readonly expression: Expression;
  readonly role: string | undefined;
}

/**
 * Evaluates an expression of any depth on a shallow stack. On reaching a part that the parser has marked as a stage,
 * it gives up what it was doing, evaluates that part, and starts again. Branches that Azure skips are never reached.
 */
export class Stages {
  private readonly evaluator: Evaluator;
  private readonly waiting: Stage[] = [];
  private readonly done = new Map<Expression, { value: Value; steps: readonly Step[] }>();

  constructor(evaluator: Evaluator) {
    this.evaluator = evaluator;
  }

  run(root: Expression, role: string | undefined): Value {
    const { evaluator, waiting } = this;
    const { step, frame } = evaluator;
    const { budget } = frame.run;
    const { depth } = budget;
    this.wait(root, role);
    evaluator.stages = this;
    for (let stage = waiting.at(-1); stage; stage = waiting.at(-1)) {
      const { expression, bindings, speculating, runtimeCall } = stage;
      const steps: Step[] = [];
      Object.assign(evaluator, { bindings, speculating, runtimeCall, step: step && { children: steps } });
      budget.depth = depth;
      try {
        this.done.set(expression, { value: evaluator.evaluateNow(expression, stage.role), steps });
        waiting.pop();
      } catch (thrown) {
        if (thrown !== DESCEND) throw thrown;
      }
    }
    evaluator.stages = undefined;
    evaluator.step = step;
    return this.reach(root, role);
  }

  reach(expression: Expression, role: string | undefined): Value {
    const done = this.done.get(expression);
    if (!done) {
      this.wait(expression, role);
      throw DESCEND;
    }
    this.evaluator.step?.children.push(...done.steps);
    return done.value;
  }

  private wait(expression: Expression, role: string | undefined): void {
    const { bindings, speculating, runtimeCall } = this.evaluator;
    this.waiting.push({ expression, role, bindings, speculating, runtimeCall });
  }
}
