import type { Range } from '../../engine/index.ts';
import { useEvaluation, useLayout } from '../state/index.ts';
import { decorationsIn, type Decoration } from './decorations.ts';
import { fileOfModel, rangeIn } from './models.ts';
import { monaco, type CodeEditorInstance, type TextModel } from './monaco.ts';

const MOST_TINTED_LINES = 3;

/** Tints a value. A tall one, such as a whole resource, gets a bar in the margin instead of a wall of colour. */
export function tint(model: TextModel, offsets: Range, className: string): Decoration {
  const range = rangeIn(model, offsets);
  const tall = range.endLineNumber - range.startLineNumber >= MOST_TINTED_LINES;
  const stickiness = monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges;
  return {
    range,
    options: { stickiness, ...(tall ? { marginClassName: 'tint-bar' } : { inlineClassName: className }) },
  };
}

/** Shows in the source which value is traced, and which of its steps the trace points at. */
export function tintTracedSource(editor: CodeEditorInstance): void {
  const decorations = decorationsIn(editor);
  function update() {
    const { pending, stale, trace } = useEvaluation.getState();
    const model = editor.getModel();
    if (pending || !model) return;
    const spans = { 'tint-traced': trace?.inspection?.span, 'tint-step': useLayout.getState().highlight };
    decorations.set(
      Object.entries(spans).flatMap(([className, span]) =>
        !stale && span && span.file === fileOfModel(model) ? [tint(model, span, className)] : [],
      ),
    );
  }
  // The editor forbids a change of decorations from inside its own events.
  const soon = () => queueMicrotask(update);
  useEvaluation.subscribe(soon);
  useLayout.subscribe(soon);
  editor.onDidChangeModel(soon);
  soon();
}
