import type { Frame } from '../template/frame.ts';
import { HOLDS_UNKNOWN, holds } from '../values/measure.ts';
import { Marked, Unknown, unmarked, withMarks } from '../values/special.ts';
import { isArray, isObject, type Value } from '../values/value.ts';

export function mapUnknowns(value: Value, change: (unknown: Unknown) => Value): Value {
  if (!holds(value, HOLDS_UNKNOWN)) return value;
  if (isArray(value)) return value.map((item) => mapUnknowns(item, change));
  if (isObject(value)) return value.map((member) => mapUnknowns(member, change));
  return value instanceof Marked ? withMarks(mapUnknowns(value.value, change), value.marks) : change(value as Unknown);
}

export const deferredBy = (inner: Unknown, passes: number): Unknown =>
  inner.restated({ kind: 'deferred', inner, passes }, inner.size, inner.depth);

function partsOf({ residual }: Unknown): readonly Value[] {
  if ('inner' in residual) return [residual.inner];
  return residual.kind === 'call' ? residual.args : residual.kind === 'access' ? [residual.target] : [residual.input];
}

/** Whether any of the text that it is built from, JSON text included, has a string that starts with a bracket. */
function mayHoldBrackets(value: Value): boolean {
  const parts = new Set([value]);
  for (const part of parts) {
    const bare = unmarked(part);
    if (typeof bare === 'string' && /(^|")\[[[a-z]/i.test(bare)) return true;
    const inner = bare instanceof Unknown ? partsOf(bare) : isObject(bare) ? bare.values : isArray(bare) ? bare : [];
    for (const one of inner) parts.add(one);
  }
  return false;
}

/** Marks the unknowns of a loop's item that its second evaluation may change, since the export has no such loop. */
export function keepSecondPass(value: Value, frame: Frame): Value {
  // With an unknown count the loop stays, and a variable could not read its index.
  for (let loop = frame.loops; loop; loop = loop.outer) if (loop.index instanceof Unknown) return value;
  if (!holds(value, HOLDS_UNKNOWN) || !mayHoldBrackets(value)) return value;
  return mapUnknowns(value, (unknown) => (mayHoldBrackets(unknown) ? deferredBy(unknown, 0) : unknown));
}
