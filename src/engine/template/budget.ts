import { LIMITS, LimitExceeded } from '../limits.ts';

/** Counts what an evaluation uses, and ends it at a limit. */
export class Budget {
  depth = 0;
  private steps = 0;
  private resources = 0;
  private resultSize = 0;

  /** Lets a later question about the evaluation have a budget of its own. */
  renew(): void {
    this.depth = 0;
    this.steps = 0;
  }

  enter(): void {
    if (++this.depth > LIMITS.evaluationDepth) throw new LimitExceeded('evaluationDepth');
    if (++this.steps > LIMITS.steps) throw new LimitExceeded('steps');
  }

  leave(): void {
    this.depth--;
  }

  spend(steps: number): void {
    if ((this.steps += steps) > LIMITS.steps) throw new LimitExceeded('steps');
  }

  addResources(count: number): void {
    if ((this.resources += count) > LIMITS.resources) throw new LimitExceeded('resources');
  }

  addResult(size: number): void {
    if ((this.resultSize += size) > LIMITS.resultSize) throw new LimitExceeded('resultSize');
  }
}
