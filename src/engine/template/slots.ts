import type { Budget } from './budget.ts';

/** Past this depth a slot is not computed on top of its reader, but from the bottom of the stack. */
const DEEPEST_NESTED = 160;
/** What a slot's own calls take of the stack, in the budget's units. */
const SLOT_DEPTH = 4;

const UNWIND = new Error('The stack is unwound, to compute a slot from its bottom.');

/**
 * A value that is computed when first read, and once. Its computation may be cut short and started again, so it must
 * leave nothing behind that would be wrong twice.
 */
export class Slot<Content> {
  /** Names a variable or parameter in the account of a cycle. */
  readonly label: string | undefined;
  private readonly slots: Slots;
  private readonly compute: () => Content;
  private readonly onCycle: () => Content;
  private state: 'new' | 'running' | 'done' = 'new';
  private content: Content | undefined = undefined;

  /** `onCycle` gives what a reader gets while the slot is itself being computed. */
  constructor(slots: Slots, compute: () => Content, onCycle: () => Content, label?: string) {
    this.slots = slots;
    this.compute = compute;
    this.onCycle = onCycle;
    this.label = label;
  }

  get isRunning(): boolean {
    return this.state === 'running';
  }

  get(): Content {
    if (this.state === 'running') return this.onCycle();
    if (this.state === 'new') {
      this.state = 'running';
      this.slots.force(this);
    }
    return this.content as Content;
  }

  /** For `Slots` alone. */
  fill(): void {
    this.content = this.compute();
    this.state = 'done';
  }

  /** For `Slots` alone. */
  abandon(): void {
    this.state = 'new';
  }
}

/**
 * Computes slots without overflowing the stack, however long a chain of them is. When the stack gets deep it is
 * unwound; the waiting slots stay marked as running, so cycles are still seen, and are computed innermost first.
 */
export class Slots {
  private readonly budget: Budget;
  private readonly running: Slot<unknown>[] = [];

  constructor(budget: Budget) {
    this.budget = budget;
  }

  force(slot: Slot<unknown>): void {
    const { budget, running } = this;
    if (running.push(slot) === 1) return this.drain();
    if (budget.depth > DEEPEST_NESTED) throw UNWIND;
    budget.depth += SLOT_DEPTH;
    slot.fill();
    budget.depth -= SLOT_DEPTH;
    running.pop();
  }

  /** The labels of the slots from a running one to the one that reads it. */
  cycleFrom(slot: Slot<unknown>): (string | undefined)[] {
    return this.running.slice(this.running.indexOf(slot)).map(({ label }) => label);
  }

  private drain(): void {
    const { budget, running } = this;
    const { depth } = budget;
    for (let slot = running.at(-1); slot; slot = running.at(-1)) {
      budget.depth = 0;
      try {
        slot.fill();
        running.pop();
      } catch (thrown) {
        if (thrown === UNWIND) continue;
        for (const waiting of running.splice(0)) waiting.abandon();
        throw thrown;
      }
    }
    budget.depth = depth;
  }
}
