import type { Diagnostic } from '../../engine/index.ts';
import { getWorkspace, sourceFiles, useEvaluation } from '../state/index.ts';
import { modelOfFile, rangeIn } from './models.ts';
import { monaco, type TextModel } from './monaco.ts';

export const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};

export function markerOf(model: TextModel, diagnostic: Diagnostic): monaco.editor.IMarkerData {
  const { severity, message, advice, code } = diagnostic;
  return { ...rangeIn(model, diagnostic), severity: SEVERITIES[severity], message: `${message}\n${advice}`, code };
}

/** Underlines each problem in its file. */
export function startMarkers(): void {
  useEvaluation.subscribe(({ diagnostics, pending }, before) => {
    // While an edit is pending the offsets are those of an older text, and the markers in place move with the typing.
    if (pending || diagnostics === before.diagnostics) return;
    for (const { path } of sourceFiles(getWorkspace())) {
      const model = modelOfFile(path);
      if (!model) continue;
      const markers = diagnostics.filter(({ file }) => file === path).map((found) => markerOf(model, found));
      monaco.editor.setModelMarkers(model, 'engine', markers);
    }
  });
}
