import type { Fact } from '../api/input.ts';
import type { NeedRequest } from '../api/need.ts';
import type { Span } from '../api/location.ts';
import { readJson } from '../json/node.ts';
import { JsonSyntaxError } from '../json/scan.ts';
import { LimitExceeded } from '../limits.ts';
import { LIVE, MOCKED, Marked, SECRET, type Cause } from '../values/special.ts';
import { Trail } from '../values/trail.ts';
import { isObject, type PlainObject } from '../values/value.ts';
import type { Frame } from './frame.ts';
import type { Run } from './run.ts';

const MOST_ASKERS = 8;

export interface Question {
  key: string;
  request: NeedRequest;
  label: string;
  /** Why a value that waits on it is unknown. */
  reason: string;
  /** Of the values that the key was built from. */
  marks?: number;
}

function readBody({ body, source, failure }: Fact): PlainObject | string {
  if (body === undefined) return failure?.message ?? 'No answer came.';
  const subject = source === 'mock' ? 'The mock' : "Azure's reply";
  try {
    const value = readJson(body).root.toValue();
    return isObject(value) ? value : `${subject} must be a JSON object.`;
  } catch (thrown) {
    if (thrown instanceof JsonSyntaxError) return `${subject} is not JSON. ${thrown.message}`;
    if (thrown instanceof LimitExceeded) return `${subject} is too large or too deep to read.`;
    throw thrown;
  }
}

/** A question, the fact that answers it if there is one, and what the template reads of the answer. */
export class NeedRecord {
  readonly question: Question;
  readonly fact: Fact | undefined;
  readonly body: PlainObject | undefined;
  readonly failure: string | undefined;
  readonly causes: readonly Cause[];
  readonly trail = new Trail();
  /** Those that ask whether or not they go on to read the answer. */
  readonly askers: { span: Span; frame: Frame }[] = [];

  constructor(question: Question, fact: Fact | undefined, revealSecrets: boolean) {
    this.question = question;
    this.fact = fact;
    const read = fact && readBody(fact);
    const isHidden = (question.marks ?? 0) & SECRET && !revealSecrets;
    this.body = typeof read === 'string' ? undefined : read;
    this.failure = typeof read !== 'string' ? undefined : isHidden ? 'A request that holds a secret failed.' : read;
    this.causes = [{ reason: this.failure ? `${question.reason} ${this.failure}` : question.reason, need: this }];
  }

  get marks(): number {
    return (this.fact?.source === 'mock' ? MOCKED : LIVE) | (this.question.marks ?? 0);
  }

  /** The whole answer, ready to be read from. */
  get answer(): Marked | undefined {
    return this.body && new Marked(this.body, this.marks, this.trail);
  }

  askedBy(span: Span, frame: Frame): void {
    if (frame.run.finished || frame.skipped || this.askers.length >= MOST_ASKERS) return;
    if (!this.askers.some((asker) => asker.span.start === span.start)) this.askers.push({ span, frame });
  }
}

export class Needs {
  readonly records = new Map<string, NeedRecord>();
  private readonly run: Run;
  private readonly facts = new Map<string, Fact>();

  constructor(run: Run) {
    this.run = run;
    for (const fact of run.input.facts ?? []) this.facts.set(`${fact.source} ${fact.key.trim().toLowerCase()}`, fact);
  }

  get hasFacts(): boolean {
    return this.facts.size > 0;
  }

  ask(question: Question): NeedRecord {
    const key = question.key.toLowerCase();
    let record = this.records.get(key);
    if (!record) {
      record = new NeedRecord(question, this.factFor(key, question.request), this.run.revealSecrets);
      if (!this.run.finished) this.records.set(key, record);
    }
    return record;
  }

  private factFor(key: string, request: NeedRequest): Fact | undefined {
    if (!this.hasFacts || (request.kind === 'action' && this.run.exporting)) return undefined;
    const path = key.split('?')[0] as string;
    const keys = [`mock ${key}`, `mock ${path}`, `live ${key}`, `live ${path}`];
    return keys.map((candidate) => this.facts.get(candidate)).find((fact) => fact);
  }
}
