import type { Resource } from '../template/resource.ts';
import { HOLDS_LARGE_UNKNOWN, HOLDS_UNKNOWN, holds, isLarge, measure, visitSpecial } from '../values/measure.ts';
import { Failure, Marked, SECRET, SuppliedObject, Unknown, type Cause } from '../values/special.ts';
import { isArray, isObject, type Value } from '../values/value.ts';
import type { Access, CallExpression } from './syntax.ts';

/** What is left of an expression. `source` is printed in place of an operand that must not be, or is too long. */
export type Residual =
  | { kind: 'call'; name: string; args: readonly Value[]; source?: CallExpression; resource?: Resource }
  | { kind: 'access'; target: Value; key: Value; source?: Access }
  /** A value from elsewhere: `local` is how this template reads it, and `inner` what it is where it began. */
  | { kind: 'alias'; local: Unknown; inner: Unknown; inlined: boolean }
  /** A loop whose count is unknown. Its `input` holds `lambdaVariables(name)` for the index. */
  | { kind: 'loop'; name: string; count: Value; input: Value }
  /** An expression that Azure is to evaluate only after this many passes over the text or, with 0, twice. */
  | { kind: 'deferred'; inner: Unknown; passes: number };

const NO_CAUSES: readonly Cause[] = [];

/** An unknown built from operands: it has all their causes, and uses whatever parts of facts they are. */
export function unknownOf(residual: Residual, operands: readonly Value[], causes = NO_CAUSES): Unknown {
  let size = 16;
  let depth = 0;
  let secret = false;
  let merged: Set<Cause> | undefined;
  for (const operand of operands) {
    const isNamed = operand instanceof SuppliedObject && operand.expression && holds(operand, HOLDS_UNKNOWN);
    size += isNamed ? 16 : measure(operand).size;
    if (isNamed) continue;
    visitSpecial(operand, (special) => {
      if (special instanceof Failure) return;
      special.trail?.use();
      if (special instanceof Marked) {
        if (special.marks & SECRET) secret = true;
        return;
      }
      secret ||= special.secret;
      depth = Math.max(depth, special.depth);
      if (causes.length === 0) causes = special.causes;
      else if (special.causes !== causes) for (const cause of special.causes) (merged ??= new Set(causes)).add(cause);
    });
  }
  const unknown = new Unknown(residual, merged ? [...merged] : causes, size, depth + 1);
  unknown.secret = secret;
  return unknown;
}

export const unknownCall = (name: string, args: readonly Value[], causes?: readonly Cause[]): Unknown =>
  unknownOf({ kind: 'call', name, args }, args, causes);

/** A member of an unknown, by a known key. */
export function unknownMember(target: Unknown, key: string | bigint, causes = target.causes): Unknown {
  const member = new Unknown(
    { kind: 'access', target, key },
    causes,
    target.size + String(key).length + 1,
    target.depth + 1,
  );
  member.secret = target.secret;
  member.trail = target.trail?.child(key);
  return member;
}

function alias(unknown: Unknown, local: Unknown, hideSecrets: boolean): Unknown {
  const inner = unknown.residual.kind === 'alias' && unknown.residual.inlined ? unknown.residual.inner : unknown;
  const inlined = !isLarge(inner);
  const shown = inlined ? inner : local;
  const aliased = unknown.restated({ kind: 'alias', local, inner, inlined }, shown.size, shown.depth);
  const { partial } = unknown;
  if (partial) {
    aliased.partial = () =>
      partial()?.map((member, key) => rebase(member, () => unknownMember(local, key), hideSecrets));
  }
  return aliased;
}

function replaceUnknowns(value: Value, local: () => Unknown, what: number): Value {
  if (!holds(value, what)) return value;
  if (value instanceof Unknown) return alias(value, local(), (what & SECRET) !== 0);
  if (value instanceof Marked) {
    if (!(value.marks & what & SECRET)) {
      return new Marked(replaceUnknowns(value.value, local, what) as Marked['value'], value.marks);
    }
    const { residual, size, depth } = local();
    const hidden = new Unknown(residual, [{ reason: 'It is secret.' }], size, depth);
    hidden.secret = true;
    return hidden;
  }
  const base = local();
  const replace = (part: Value, key: string | bigint) => replaceUnknowns(part, () => unknownMember(base, key), what);
  if (isArray(value)) return value.map((item, index) => replace(item, BigInt(index)));
  if (!isObject(value)) return value;
  if (!(value instanceof SuppliedObject)) return value.map(replace);
  const supplied = new SuppliedObject(value.map(replace));
  supplied.explainAbsence = value.explainAbsence;
  supplied.expression = value.expression && unknownOf(base.residual, [], value.expression.causes);
  return supplied;
}

/**
 * Restates the unknowns of a value that enters a template, where their own expressions would mean something else.
 * With `hideSecrets`, its secrets become unknowns too.
 */
export const rebase = (value: Value, local: () => Unknown, hideSecrets: boolean): Value =>
  replaceUnknowns(value, local, HOLDS_UNKNOWN | (hideSecrets ? SECRET : 0));

/** Gives long unknowns a short name, so that one which is used again and again does not grow with each use. */
export const abbreviate = (value: Value, local: () => Unknown): Value =>
  replaceUnknowns(value, local, HOLDS_LARGE_UNKNOWN);
