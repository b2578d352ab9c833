import { DEFAULT_PARAMETERS_PATH, type Diagnostic } from '../../engine/index.ts';
import { bicepLocator, type BicepPlace } from '../../workspace/bicep/locate.ts';
import { markerOf, SEVERITIES } from '../editor/markers.ts';
import { monaco, type TextModel } from '../editor/monaco.ts';
import { getWorkspace, useEvaluation } from '../state/index.ts';
import { bicepModel } from './models.ts';
import { rangeOf, useBicep } from './state.ts';

/** Where in the Bicep each problem of the evaluation is. */
export function placesOf(diagnostics: readonly Diagnostic[]): (BicepPlace | undefined)[] {
  return diagnostics.map(bicepLocator(getWorkspace(), DEFAULT_PARAMETERS_PATH));
}

function mark(owner: string, markersOf: (path: string, model: TextModel) => monaco.editor.IMarkerData[]): void {
  for (const { path } of getWorkspace().bicep?.files ?? []) {
    const model = bicepModel(path);
    if (model) monaco.editor.setModelMarkers(model, owner, markersOf(path, model));
  }
}

function markCompilerProblems(): void {
  const { problems } = useBicep.getState();
  mark('bicep', (path) =>
    problems
      .filter(({ file }) => file === path)
      .map((problem) => ({
        ...rangeOf(problem),
        severity: SEVERITIES[problem.severity],
        message: problem.message,
        code: problem.code,
      })),
  );
}

function markEvaluationProblems(diagnostics: Diagnostic[]): void {
  const places = placesOf(diagnostics);
  mark('engine', (path, model) =>
    diagnostics.flatMap((diagnostic, at) =>
      places[at]?.file === path ? markerOf(model, { ...diagnostic, ...places[at] }) : [],
    ),
  );
}

/** Underlines in the Bicep both what the compiler found and what the evaluation did. */
export function startBicepMarkers(): void {
  useBicep.subscribe(({ problems }, before) => problems !== before.problems && markCompilerProblems());
  useEvaluation.subscribe(({ diagnostics, pending }, before) => {
    if (!pending && diagnostics !== before.diagnostics) markEvaluationProblems(diagnostics);
  });
  markCompilerProblems();
}
