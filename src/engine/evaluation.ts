import type { Evaluation } from './api/evaluation.ts';
import type { EvaluationInput } from './api/input.ts';
import type { Selection } from './api/location.ts';
import { ResultDocument, type Placed } from './inspect/document.ts';
import { Inspector } from './inspect/inspector.ts';
import { Instances } from './inspect/instances.ts';
import { itemsOf } from './inspect/items.ts';
import { needsOf, takeCensus } from './inspect/needs.ts';
import { outlineOf, type Part } from './inspect/outline.ts';
import { describeParameters } from './inspect/parameters.ts';
import { membersOf } from './inspect/value-view.ts';
import { lazily } from './lazily.ts';
import { isReported, writeReport } from './report.ts';
import { evaluateDeployment, type Outcome } from './template/evaluate.ts';
import type { Resource } from './template/resource.ts';
import { siteAt } from './template/site.ts';
import { unmarked } from './values/special.ts';
import { isArray, isObject } from './values/value.ts';

const PATH_STEP = /\[(\d+)\]|\[(['"])(.*?)\2\]|[^.[\]]+/g;

const keysOf = (path: string): (string | bigint)[] =>
  [...path.matchAll(PATH_STEP)].map(([word, index, , name]) => (index === undefined ? (name ?? word) : BigInt(index)));

function partAt(outline: Part, path: string, partOfResource: (index: number) => Part | undefined): Part | undefined {
  const keys = keysOf(path);
  const isResource = String(keys[0]).toLowerCase() === 'resources' && typeof keys[1] === 'bigint';
  const start = isResource ? partOfResource(Number(keys[1])) : outline;
  if (!start || keys.length === 0) return undefined;
  const { site, rest } = siteAt(start, keys.slice(isResource ? 2 : 0));
  // The rest of the path must lie inside what one expression gives.
  let value = unmarked(site.value);
  for (const key of rest) {
    const member = isObject(value) ? value.get(String(key)) : isArray(value) ? value[Number(key)] : undefined;
    if (member === undefined) return undefined;
    value = unmarked(member);
  }
  return site;
}

export function evaluationOf(outcome: Outcome): Evaluation {
  const { run, root, resources, scope } = outcome;
  const outline = lazily(() => root && outlineOf(root));
  const document = lazily(() => new ResultDocument(run, outline()));
  const instances = lazily(() => new Instances(run, document()));
  const inspector = lazily(() => root && new Inspector(root, document(), instances()));
  const census = lazily(() => takeCensus(outcome));
  const places = lazily(
    () =>
      new Map(
        document().placed.flatMap((placed): [Resource, Placed][] =>
          placed.part.resource ? [[placed.part.resource, placed]] : [],
        ),
      ),
  );
  const selectionOf = (resource: Resource): Selection => {
    const placed = places().get(resource);
    return placed
      ? instances().selectionOf(placed)
      : instances().selectionAt(resource.declaration.node.span, resource.frame);
  };
  const reported = lazily(() =>
    resources.filter((resource) => isReported(resource) && !resource.declaration.isExtension),
  );
  return {
    summary: () => ({
      evaluated: root !== undefined,
      scope,
      resources: resources.filter(isReported).length,
      modules: resources.filter(({ declaration }) => declaration.isModule).length,
      unknowns: census().unknowns,
      hasSecrets: census().hasSecrets,
    }),
    diagnostics: lazily(() =>
      run.diagnostics.findings().map((finding) => ({
        ...run.diagnostics.describe(finding),
        instance: root && finding.frame ? instances().selectionAt(finding.span, finding.frame).instance : 0,
      })),
    ),
    needs: lazily(() => needsOf(outcome, census(), document(), instances())),
    report: () => writeReport(outcome),
    parameters: () => (root ? describeParameters(root) : []),
    items: lazily(() => (root ? itemsOf(root, selectionOf) : [])),
    resultText: () => document().text,
    resultMarks: (range) => document().marksIn(range),
    sourceOf(offset) {
      const placed = document().at(offset);
      const isInInput = placed && placed !== document().placed[0] && run.files.has(placed.part.node.document.file);
      return isInInput ? { selection: instances().selectionOf(placed), span: placed.part.node.span } : undefined;
    },
    inspect: (target) => run.attempt(() => inspector()?.inspect(target)),
    traceChildren: (target, path) => run.attempt(() => inspector()?.trace(target)?.children(path)) ?? [],
    traceText: (target) => run.attempt(() => inspector()?.trace(target)?.text()) ?? '',
    members: (target) => run.attempt(() => membersOf(inspector()?.trace(target)?.stepAt([])?.value, run)) ?? [],
    find(path) {
      const whole = outline();
      const part = whole && partAt(whole, path, (index) => places().get(reported()[index] as Resource)?.part);
      return (
        part &&
        instances().selectionAt(
          { ...part.node.span, start: part.node.start + Number(part.node.kind === 'string') },
          part.frame,
        )
      );
    },
    valueAt: (at, near) => run.attempt(() => inspector()?.valueAt(at, near)),
    valuesIn: (span, near) => run.attempt(() => inspector()?.valuesIn(span, near)) ?? [],
  };
}

/** Evaluates a template, and keeps what a debugger needs to ask about it. */
export const evaluate = (input: EvaluationInput): Evaluation =>
  evaluationOf(evaluateDeployment(input, { recording: true }));
