import type { Budget } from './budget.ts';

/** Past this depth a slot is not computed on top of its reader, but from the bottom of the stack. */
const DEEPEST_NESTED = 160;
/** What a slot's own calls take of the stack, in the budget's units. */
const SLOT_DEPTH = 4;

const UNWIND = new Error('The stack is unwound, to compute a slot from its bottom.');

/** How to fill one kind of slot. All slots of a kind share it, since a large template has tens of thousands. */
export interface Recipe<Content, Subject> {
  /** It may be cut short and started again, so it must leave nothing behind that would be wrong twice. */
  compute(subject: Subject): Content;
  /** What a reader gets while the slot is itself being computed. */
  onCycle(subject: Subject, slot: Waiting): Content;
  /** Names a variable or parameter in the account of a cycle. */
  label?(subject: Subject): string;
}

/** A slot as `Slots` sees it. */
export interface Waiting {
  readonly label: string | undefined;
  fill(): void;
  abandon(): void;
}

/** A value that is computed when first read, and once. */
export class Slot<Content, Subject> implements Waiting {
  private readonly slots: Slots;
  private readonly recipe: Recipe<Content, Subject>;
  private readonly subject: Subject;
  private state: 'new' | 'running' | 'done' = 'new';
  private content: Content | undefined = undefined;

  constructor(slots: Slots, recipe: Recipe<Content, Subject>, subject: Subject) {
    this.slots = slots;
    this.recipe = recipe;
    this.subject = subject;
  }

  get label(): string | undefined {
    return this.recipe.label?.(this.subject);
  }

  get(): Content {
    if (this.state === 'running') return this.recipe.onCycle(this.subject, this);
    if (this.state === 'new') {
      this.state = 'running';
      this.slots.force(this);
    }
    return this.content as Content;
  }

  fill(): void {
    this.content = this.recipe.compute(this.subject);
    this.state = 'done';
  }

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
  private readonly running: Waiting[] = [];

  constructor(budget: Budget) {
    this.budget = budget;
  }

  force(slot: Waiting): void {
    const { budget, running } = this;
    if (running.push(slot) === 1) return this.drain();
    if (budget.depth > DEEPEST_NESTED) throw UNWIND;
    budget.depth += SLOT_DEPTH;
    slot.fill();
    budget.depth -= SLOT_DEPTH;
    running.pop();
  }

  /** The labels of the slots from a running one to the one that reads it. */
  cycleFrom(slot: Waiting): (string | undefined)[] {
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
