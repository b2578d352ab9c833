import type { Diagnostic, Severity, Stage } from '../api/diagnostic.ts';
import type { Span } from '../api/location.ts';
import { LIMITS, LimitExceeded } from '../limits.ts';
import type { Frame, Loop } from '../template/frame.ts';
import type { Run } from '../template/run.ts';
import { shorten } from '../values/show.ts';
import { SECRET, withMarks } from '../values/special.ts';
import { declarationOf } from './catalogue.ts';
import type { Fault } from './fault.ts';
import { Lines } from './lines.ts';
import { listNumbers } from './wording.ts';

/** Wording a fault takes far longer than a call does. */
const STEPS_OF_A_FAULT = 100;
const SEVERITIES: Severity[] = ['error', 'warning', 'info'];

export interface Finding {
  fault: Fault;
  severity: Severity;
  span: Span;
  expression: string | undefined;
  /** Of the first occurrence. */
  frame: Frame | undefined;
  occurrences: Map<string, Frame | undefined>;
}

/** The loops around a place, in its own template and in the modules around it, innermost first. */
function loopsAround(frame: Frame | undefined): Loop[] {
  const loops = [];
  for (let at = frame; at; at = at.deployment.module?.frame) {
    for (let loop = at.loops; loop; loop = loop.outer) loops.push(loop);
  }
  return loops;
}

function describeIterations(frames: (Frame | undefined)[]): string | undefined {
  const indexes = new Map<string, Set<number>>();
  for (const { name, index } of frames.flatMap(loopsAround)) {
    if (typeof index === 'bigint') indexes.set(name, (indexes.get(name) ?? new Set<number>()).add(Number(index)));
  }
  const phrases = [...indexes].map(
    ([name, seen]) => `iteration${seen.size > 1 ? 's' : ''} ${listNumbers([...seen])}${name && ` of '${name}'`}`,
  );
  return phrases.join(', in ') || undefined;
}

function stageOf({ fault, frame }: Finding): Stage {
  const fixed = fault.stage ?? declarationOf(fault.code).stage;
  if (fixed || !frame) return fixed ?? 'validation';
  const isLate = frame.place === 'output' || (frame.place === 'properties' && frame.resource?.readsRuntime);
  return isLate || frame.deployment.startsLate ? 'deployment' : 'validation';
}

/** Gathers faults, one finding for each fault and place however often it occurs. */
export class Diagnostics {
  private readonly run: Run;
  private readonly byKey = new Map<string, Finding>();
  private readonly lines = new Map<string, Lines>();

  constructor(run: Run) {
    this.run = run;
  }

  add(fault: Fault, span: Span, frame?: Frame, expression?: string): void {
    if (this.run.finished) return;
    let severity = fault.severity ?? declarationOf(fault.code).severity ?? 'error';
    if (severity === 'error' && frame?.isUndecided) {
      severity = 'warning';
      fault = {
        ...fault,
        message: `${fault.message} It is an error only if this is deployed, which is not yet known.`,
      };
    }
    const key = [fault.code, severity, span.start, span.end, span.file, fault.subject].join();
    let finding = this.byKey.get(key);
    if (fault.code !== 'limit-exceeded') {
      this.run.budget.spend(STEPS_OF_A_FAULT);
      if (!finding && this.byKey.size >= LIMITS.problems) throw new LimitExceeded('problems');
    }
    if (!finding) this.byKey.set(key, (finding = { fault, severity, span, expression, frame, occurrences: new Map() }));
    finding.occurrences.set(frame?.instanceKey ?? '', frame);
  }

  /** The fault as it may be told when its values are secret. */
  withoutSecrets(fault: Fault): Fault {
    if (this.run.revealSecrets) return fault;
    const message = `${declarationOf(fault.code).meaning} The details hold a secret; reveal secrets to see them.`;
    const values = fault.values?.map(({ label, value }) => ({ label, value: withMarks(value, SECRET) }));
    return { ...fault, message, values, addendum: undefined };
  }

  /** Errors first, then in the order of the source. */
  findings(): Finding[] {
    const rank = ({ severity }: Finding) => SEVERITIES.indexOf(severity);
    const fileRank = ({ span }: Finding) => Number(span.file !== this.run.templatePath);
    return [...this.byKey.values()].sort(
      (a, b) => rank(a) - rank(b) || fileRank(a) - fileRank(b) || a.span.start - b.span.start,
    );
  }

  position({ file, start }: Pick<Span, 'file' | 'start'>): { line: number; column: number } {
    let lines = this.lines.get(file);
    if (!lines) this.lines.set(file, (lines = new Lines(this.run.texts.get(file) ?? '')));
    return lines.at(start);
  }

  describe(finding: Finding): Omit<Diagnostic, 'instance'> {
    const { fault, span, frame, occurrences } = finding;
    const declared = declarationOf(fault.code);
    const iterations = describeIterations([...occurrences.values()]);
    const end = this.position({ file: span.file, start: span.end });
    const stage = declared.azureCode === null ? undefined : stageOf(finding);
    const usualCode =
      frame?.place === 'output' && stage === 'deployment' ? 'DeploymentOutputEvaluationFailed' : 'InvalidTemplate';
    return {
      severity: finding.severity,
      code: fault.code,
      message:
        fault.message +
        (this.run.attempt(() => fault.addendum?.()) ?? '') +
        (iterations ? ` This happens in ${iterations}.` : ''),
      ...this.position(span),
      endLine: end.line,
      endColumn: end.column,
      ...span,
      advice: fault.advice ?? declared.advice,
      expression: finding.expression && shorten(finding.expression, 400),
      modulePath: frame?.deployment.modulePath ?? [],
      iterations,
      occurrences: occurrences.size,
      values: (fault.values ?? []).map(({ label, value }) => ({ label, value: this.run.show(value, 200) })),
      related: (fault.related ?? []).map((place) => ({ ...place, ...this.position(place) })),
      stage,
      azureCode: stage && (fault.azureCode ?? declared.azureCode ?? usualCode),
      suggestedScope: fault.suggestedScope,
    };
  }
}
