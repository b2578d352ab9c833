import type { Value } from './value.ts';
import type { Measure } from './measure.ts';

/** Above this many keys a lookup table beats a scan. */
const INDEXED_FROM = 12;

/** Letters whose capital is an ASCII one, although they never match it. */
const NEVER_FOLDED = /[ıſ]/;

/** Folds letter case one character at a time, as ordinal comparison does: `ß` does not become `SS`. */
export function foldCase(text: string): string {
  const upper = text.toUpperCase();
  const foldsPlainly = (part: string, capitals: string) => capitals.length === part.length && !NEVER_FOLDED.test(part);
  if (foldsPlainly(text, upper)) return upper;
  return Array.from(text, (one) => (foldsPlainly(one, one.toUpperCase()) ? one.toUpperCase() : one)).join('');
}

export function sameIgnoringCase(left: string, right: string): boolean {
  if (left === right) return true;
  if (left.length !== right.length) return false;
  for (let i = 0; i < left.length; i++) {
    const a = left.charCodeAt(i);
    const b = right.charCodeAt(i);
    if (a === b) continue;
    if (a > 127 || b > 127) return foldCase(left) === foldCase(right);
    const lower = a | 32;
    if (lower !== (b | 32) || lower < 97 || lower > 122) return false;
  }
  return true;
}

/**
 * Keys keep their order and spelling, and may be any string. Two keys may differ in letter case alone; a lookup
 * prefers the exact one. An object is filled once and never changed after it has been handed on.
 */
export class ArmObject<Member extends Value = Value> {
  readonly keys: string[];
  readonly values: Member[];
  /** Kept by `measure`. */
  measured: Measure | undefined = undefined;
  private index: { exact: Map<string, number>; folded: Map<string, number> } | undefined = undefined;

  /** The keys must be distinct. */
  constructor(keys: string[] = [], values: Member[] = []) {
    this.keys = keys;
    this.values = values;
  }

  /** A repeated key keeps its first position and its last value. */
  static from<Member extends Value>(entries: Iterable<readonly [string, Member]>): ArmObject<Member> {
    const object = new ArmObject<Member>();
    for (const [key, value] of entries) object.set(key, value);
    return object;
  }

  /** For fixed shapes in source code. Undefined members are left out. */
  static of(members: Record<string, Value | undefined>): ArmObject {
    const object = new ArmObject();
    for (const [key, value] of Object.entries(members)) if (value !== undefined) object.add(key, value);
    return object;
  }

  get size(): number {
    return this.keys.length;
  }

  indexOfExact(key: string): number {
    return this.keys.length < INDEXED_FROM ? this.keys.indexOf(key) : (this.indexed().exact.get(key) ?? -1);
  }

  indexOf(key: string): number {
    const exact = this.indexOfExact(key);
    if (exact >= 0) return exact;
    if (this.keys.length >= INDEXED_FROM) return this.indexed().folded.get(foldCase(key)) ?? -1;
    for (let at = 0; at < this.keys.length; at++) if (sameIgnoringCase(this.keys[at] as string, key)) return at;
    return -1;
  }

  /** Ignores letter case. */
  get(key: string): Member | undefined {
    const at = this.indexOf(key);
    return at < 0 ? undefined : this.values[at];
  }

  /** Replaces the member with exactly this key, or appends one. */
  set(key: string, value: Member): void {
    const at = this.indexOfExact(key);
    if (at >= 0) this.values[at] = value;
    else this.add(key, value);
  }

  /** Appends a key that the object does not have. */
  add(key: string, value: Member): void {
    if (this.index) this.remember(key, this.keys.length);
    this.keys.push(key);
    this.values.push(value);
  }

  entries(): [string, Member][] {
    return this.keys.map((key, at) => [key, this.values[at] as Member]);
  }

  map<Mapped extends Value>(change: (value: Member, key: string) => Mapped): ArmObject<Mapped> {
    return new ArmObject(
      this.keys.slice(),
      this.values.map((value, at) => change(value, this.keys[at] as string)),
    );
  }

  private indexed() {
    if (!this.index) {
      this.index = { exact: new Map(), folded: new Map() };
      this.keys.forEach((key, at) => this.remember(key, at));
    }
    return this.index;
  }

  private remember(key: string, at: number): void {
    const { exact, folded } = this.indexed();
    exact.set(key, at);
    const foldedKey = foldCase(key);
    if (!folded.has(foldedKey)) folded.set(foldedKey, at);
  }
}
