import type { ValueView } from '../api/trace.ts';
import type { Run } from '../template/run.ts';
import { HOLDS_MARKS, HOLDS_UNKNOWN, firstSpecial, measure } from '../values/measure.ts';
import { Failure, SECRET, Unknown, marksOf, provenanceOf, unmarked } from '../values/special.ts';
import { isObject, typeOf, type Value } from '../values/value.ts';

const LONGEST_PREVIEW = 160;
const LONGEST_FULL = 20_000;

/** Working the part out is what may show that the value is secret. */
function knownPart(unknown: Unknown) {
  const known = unknown.partial?.();
  return unknown.secret ? undefined : known;
}

export function viewOf(value: Value, run: Run): ValueView {
  if (value instanceof Failure) return { type: 'error', preview: value.message, provenance: [] };
  const bare = unmarked(value) as Exclude<ReturnType<typeof unmarked>, Failure>;
  const known = bare instanceof Unknown ? knownPart(bare) : undefined;
  const holds = measure(value).holds | (known ? measure(known).holds & HOLDS_MARKS : 0);
  if (known?.size) {
    return {
      type: 'object',
      preview: run.show(known, LONGEST_PREVIEW).replace(/\}$/, ', …}'),
      full: `// The part that is known:\n${run.show(known, LONGEST_FULL, '  ')}`,
      provenance: provenanceOf(holds),
      reason: (bare as Unknown).reason,
    };
  }
  const preview = run.show(value, LONGEST_PREVIEW);
  const isWhole =
    !preview.endsWith('…') && (preview.length < 60 || bare instanceof Unknown || typeof bare === 'string');
  return {
    type: bare instanceof Unknown ? 'unknown' : typeOf(bare),
    preview,
    full: isWhole ? undefined : run.show(value, LONGEST_FULL, '  '),
    provenance: provenanceOf(holds),
    reason: holds & HOLDS_UNKNOWN ? firstSpecial(value, Unknown)?.reason : undefined,
  };
}

const MOST_MEMBERS = 500;

export function membersOf(value: Value = null, run: Run): { name: string; value: ValueView }[] {
  const bare = unmarked(value);
  const known = bare instanceof Unknown ? knownPart(bare) : bare;
  if (!known || !isObject(known) || (marksOf(value) & SECRET && !run.revealSecrets)) return [];
  return known
    .entries()
    .slice(0, MOST_MEMBERS)
    .map(([name, member]) => ({ name, value: { ...viewOf(member, run), full: undefined } }));
}
