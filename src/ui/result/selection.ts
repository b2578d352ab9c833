import { decorationsIn } from '../editor/decorations.ts';
import { tint } from '../editor/tints.ts';
import { monaco, type CodeEditorInstance, type TextModel } from '../editor/monaco.ts';
import { query, revealOwn, useEvaluation, type EvaluationState } from '../state/index.ts';

const placeOf = ({ trace }: EvaluationState) => trace?.inspection?.result?.start;

/** Tints the results of the traced expression, and scrolls to them when the user picks another. */
export function followSelection(editor: CodeEditorInstance, model: TextModel): void {
  const decorations = decorationsIn(editor);

  function show({ trace, stale }: EvaluationState, scroll: boolean) {
    const { result, otherResults = [] } = (!stale && trace?.inspection) || {};
    const current = result && tint(model, result, 'tint-step');
    const others = otherResults.map((range) => tint(model, range, 'tint-traced'));
    decorations.set(current ? [...others, current] : others);
    if (!current || !scroll || editor.hasTextFocus()) return;
    const start = monaco.Range.getStartPosition(current.range);
    // Moving the caret is what opens a fold around it.
    editor.setPosition(start);
    editor.revealPositionInCenterIfOutsideViewport(start, monaco.editor.ScrollType.Immediate);
  }

  useEvaluation.subscribe((now, before) => {
    if (now.trace === before.trace && now.stale === before.stale) return;
    const evaluatedAgain = now.version !== before.version;
    show(now, evaluatedAgain ? typeof now.result === 'string' : placeOf(now) !== placeOf(before));
  });
  show(useEvaluation.getState(), true);
}

/** A click or an arrow key in the result selects the source of the value there. */
export function leadToSource(editor: CodeEditorInstance, model: TextModel): void {
  async function lead(offset: number) {
    const source = await query('sourceOf', offset).catch(() => undefined);
    if (source && !useEvaluation.getState().stale) revealOwn(source.selection, { focus: false });
  }
  editor.onDidChangeCursorSelection(({ selection, source }) => {
    const byUser = source === 'mouse' || source === 'keyboard';
    if (byUser && selection.isEmpty()) void lead(model.getOffsetAt(selection.getPosition()));
  });
}
