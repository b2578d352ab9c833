import type { Fault } from '../../diagnostics/fault.ts';
import type { Invocation } from '../../expression/invocation.ts';
import { SECRET, Unknown, marksOf } from '../../values/special.ts';

/** Splitting, joining and looking up ids takes many times as long as a plain call. */
const STEPS_OF_AN_ID_PART = 16;

/** An argument as symbolic text, so that an id can be matched before all of it is known. */
export function symbolicText(call: Invocation, index: number): string {
  call.spend(STEPS_OF_AN_ID_PART);
  const value = call.argument(index);
  if (!(value instanceof Unknown)) return call.string(index);
  call.marks |= marksOf(value);
  value.trail?.use();
  return call.frame.run.symbols.encode(value) as string;
}

/** Where the call's deployment goes, which marks its result. */
export function ownTarget(call: Invocation) {
  const { target } = call.frame.deployment;
  call.marks |= target.marks;
  return target;
}

/** Reports a fault without failing the call. In a skipped resource only the faults about being skipped are told. */
export function warn(call: Invocation, fault: Fault, evenIfSkipped = false): void {
  const { evaluator, frame, source } = call;
  const isTold = frame.skipped ? evenIfSkipped && !evaluator.speculating : !evaluator.quiet;
  if (isTold) evaluator.report(source, call.marks & SECRET ? frame.run.diagnostics.withoutSecrets(fault) : fault);
}
