import type { Provenance } from '../api/trace.ts';
import type { Fault } from '../diagnostics/fault.ts';
import type { Residual } from '../expression/residual.ts';
import type { NeedRecord } from '../template/needs.ts';
import { ArmObject } from './object.ts';
import type { Trail } from './trail.ts';
import type { Open, Value } from './value.ts';

/** Where a value came from, as bits, since one built from several has them all. */
export const SECRET = 1;
export const PREDICTED = 2;
export const LIVE = 4;
export const MOCKED = 8;
export const CURRENT = 16;

const PROVENANCES: [number, Provenance][] = [
  [SECRET, 'secret'],
  [PREDICTED, 'predicted'],
  [CURRENT, 'current'],
  [LIVE, 'live'],
  [MOCKED, 'mocked'],
];

export const provenanceOf = (marks: number): Provenance[] =>
  PROVENANCES.filter(([bit]) => marks & bit).map(([, name]) => name);

/** A known value that was not simply computed. The marks hold for everything inside it. */
export class Marked {
  readonly value: Open;
  readonly marks: number;
  /** Set while the value is still a part of a fact, untouched. */
  readonly trail: Trail | undefined;

  constructor(value: Open, marks: number, trail?: Trail) {
    this.value = value;
    this.marks = marks;
    this.trail = trail;
  }
}

/** An error in the place of a value. It was reported where it arose. */
export class Failure {
  readonly code: string;
  readonly message: string;

  constructor(code: string, message: string) {
    this.code = code;
    this.message = message;
  }
}

export interface Cause {
  readonly reason: string;
  readonly need?: NeedRecord;
}

/** A value that cannot be known yet. Whoever makes one sets its optional fields before handing it on. */
export class Unknown {
  readonly residual: Residual;
  readonly causes: readonly Cause[];
  /** About how long and how deep the residual is when printed. */
  readonly size: number;
  readonly depth: number;
  secret = false;
  /** As a member of an object: it may turn out not to be there at all. */
  optional = false;
  /** The members that are known, of an object that has others. */
  partial: (() => ArmObject | undefined) | undefined = undefined;
  /** Set while the value is the very part of a fact that is missing. */
  trail: Trail | undefined = undefined;
  /** It equals exactly the unknowns with the same identity, whatever their expressions. */
  identity: string | undefined = undefined;
  /** Kept by `Symbols`. */
  symbolic: string | undefined = undefined;

  constructor(residual: Residual, causes: readonly Cause[], size: number, depth: number) {
    this.residual = residual;
    this.causes = causes;
    this.size = size;
    this.depth = depth;
  }

  /** The same value under another expression. */
  restated(residual: Residual, size: number, depth: number): Unknown {
    const copy = new Unknown(residual, this.causes, size, depth);
    copy.secret = this.secret;
    copy.partial = this.partial;
    copy.trail = this.trail;
    copy.identity = this.identity;
    copy.symbolic = this.symbolic;
    return copy;
  }

  get reason(): string {
    const reasons = [...new Set(this.causes.map(({ reason }) => reason))];
    if (reasons.length <= 3) return reasons.join(' ') || 'It differs from one item to the next.';
    return `${reasons.slice(0, 3).join(' ')} It waits on ${reasons.length - 3} more.`;
  }
}

/** An object that Azure supplies, which knows more about a missing member than that it is missing. */
export class SuppliedObject extends ArmObject {
  /** Members that can be read but are not listed, since it is not certain how Azure would list them. */
  unlisted: ((key: string) => Value | undefined) | undefined = undefined;
  explainAbsence: ((key: string) => Fault | undefined) | undefined = undefined;
  /** What to print in its place, in an expression that is left. */
  expression: Unknown | undefined = undefined;

  constructor(members: ArmObject) {
    super(members.keys, members.values);
  }
}

export function withMarks(value: Value, marks: number): Value {
  if (marks === 0 || value instanceof Failure) return value;
  if (value instanceof Marked) return new Marked(value.value, value.marks | marks, value.trail);
  if (!(value instanceof Unknown)) return new Marked(value, marks);
  if (!(marks & SECRET) || value.secret) return value;
  const secret = value.restated(value.residual, value.size, value.depth);
  secret.secret = true;
  return secret;
}

export const unmarked = (value: Value): Open | Unknown | Failure => (value instanceof Marked ? value.value : value);

export const marksOf = (value: Value | undefined): number =>
  value instanceof Marked ? value.marks : value instanceof Unknown && value.secret ? SECRET : 0;

export const isUndecided = (value: unknown): value is Unknown | Failure =>
  value instanceof Unknown || value instanceof Failure;
