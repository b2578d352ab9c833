import type { Selection, Span } from '../api/location.ts';
import type { Inspection, SourceValue, TraceTarget } from '../api/trace.ts';
import { isExpression } from '../expression/parse.ts';
import type { Step } from '../expression/step.ts';
import { readJson, type JsonNode } from '../json/node.ts';
import type { Deployment } from '../template/deployment.ts';
import type { Frame } from '../template/frame.ts';
import type { Placed, ResultDocument } from './document.ts';
import type { Instances } from './instances.ts';
import { stepOfSite } from './steps.ts';
import { Trace } from './trace.ts';
import { viewOf } from './value-view.ts';

const MOST_OTHER_RESULTS = 300;
const MOST_VALUES = 2000;

const consoleFrame = (frame: Frame): Frame =>
  frame.with({ place: 'console', quiet: true, twice: false, outer: frame.outer && consoleFrame(frame.outer) });

const rangeOf = ({ start, end }: Placed) => ({ start, end });

/** Answers questions about a selection. */
export class Inspector {
  private readonly root: Deployment;
  private readonly document: ResultDocument;
  private readonly instances: Instances;
  /** A trace is asked about several times while it is open. */
  private last: { placed: Placed | undefined; expression: string | undefined; trace: Trace } | undefined;

  constructor(root: Deployment, document: ResultDocument, instances: Instances) {
    this.root = root;
    this.document = document;
    this.instances = instances;
  }

  trace({ selection, expression }: TraceTarget): Trace | undefined {
    const placed = this.instances.selected(selection);
    return placed || expression !== undefined ? this.traceOf(placed, expression) : undefined;
  }

  inspect(target: TraceTarget): Inspection | undefined {
    const { selection, expression } = target;
    const found = selection && this.instances.at(selection);
    const placed = this.instances.selected(selection);
    const trace = this.trace(target);
    const instances = found?.instances ?? [];
    const context = {
      instance: placed ? instances.indexOf(placed) : 0,
      instanceCount: instances.length,
      instanceLabel: placed?.part.frame.instanceLabel ?? '',
    };
    if (!trace) return found && { ...context, span: found.node.span, note: found.note, focus: [], otherResults: [] };
    const focus = trace.failurePath() ?? (selection && expression === undefined ? trace.pathTo(selection.offset) : []);
    const tree = { ...context, root: trace.tree(focus), focus };
    if (expression !== undefined || !placed)
      return { ...tree, instanceCount: Math.max(instances.length, 1), otherResults: [] };
    return {
      ...tree,
      span: found?.node.span,
      result: placed.end > 0 ? rangeOf(placed) : undefined,
      otherResults: instances
        .filter((other) => other !== placed && other.isShown)
        .slice(0, MOST_OTHER_RESULTS)
        .map(rangeOf),
    };
  }

  valueAt(at: Pick<Selection, 'file' | 'offset'>, near: Selection | undefined): SourceValue | undefined {
    const found = this.instances.at(at);
    const placed = found?.instances[this.instances.nearest(found.instances, this.instances.selected(near)?.part.frame)];
    if (!placed || !isExpression(found.node.string ?? '') || placed.part.isData) return undefined;
    const trace = this.traceOf(placed, undefined);
    const step = trace.stepAt(trace.pathTo(at.offset)) as Step;
    const value = trace.viewOf(step);
    const span = trace.spanOf(step) ?? found.node.span;
    return (
      value && { span, value, instanceCount: found.instances.length, instanceLabel: placed.part.frame.instanceLabel }
    );
  }

  valuesIn({ file, start, end }: Span, near: Selection | undefined): SourceValue[] {
    const nodes = new Set<JsonNode>();
    for (const { part } of this.document.placed) {
      const { node } = part;
      const isInside = node.start <= end && node.end >= start && node.document.file === file;
      if (isInside && !part.isData && isExpression(node.string ?? '') && nodes.size < MOST_VALUES) nodes.add(node);
    }
    const frame = this.instances.selected(near)?.part.frame;
    return [...nodes]
      .sort((a, b) => a.start - b.start)
      .flatMap((node) => {
        const instances = this.instances.of(node);
        const part = instances[this.instances.nearest(instances, frame)]?.part;
        if (!part) return [];
        const value = { ...viewOf(part.value, this.root.run), full: undefined };
        return { span: node.span, value, instanceCount: instances.length, instanceLabel: part.frame.instanceLabel };
      });
  }

  private traceOf(placed: Placed | undefined, expression: string | undefined): Trace {
    if (!this.last || this.last.placed !== placed || this.last.expression !== expression) {
      const step =
        placed && expression === undefined ? stepOfSite(placed.part) : this.stepOfTyped(expression ?? '', placed);
      this.last = { placed, expression, trace: new Trace(this.root.run, step) };
    }
    return this.last.trace;
  }

  private stepOfTyped(expression: string, placed: Placed | undefined): Step {
    const text = expression.trim();
    const { root: node } = readJson(JSON.stringify(isExpression(text) ? text : `[ ${text}]`));
    return stepOfSite({ node, frame: consoleFrame(placed?.part.frame ?? this.root.frame), value: null });
  }
}
