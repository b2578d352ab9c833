import { editsBetween } from '../../worker/text-edits.ts';
import { decorationsIn } from '../editor/decorations.ts';
import { TEMPLATE_LANGUAGE } from '../editor/languages.ts';
import { operationsIn } from '../editor/models.ts';
import { monaco, type CodeEditorInstance, type TextModel } from '../editor/monaco.ts';
import { tint } from '../editor/tints.ts';
import { getWorkspace, query, reveal, useEvaluation, useWorkspace } from '../state/index.ts';

/** A module that is used many times has as many places in the JSON. */
const MOST_TINTED = 200;

let model: TextModel | undefined;

export function compiledModel(): TextModel {
  if (model) return model;
  model = monaco.editor.createModel('', TEMPLATE_LANGUAGE);
  // The debugger's offsets count one character for each line break.
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  return model;
}

/** Changes only the lines that differ, so that the view stays where it is. */
export function showCompiled(text: string): void {
  const shown = compiledModel();
  shown.applyEdits(operationsIn(shown, editsBetween(shown.getValue(), text)));
}

/** Selects the Bicep that an offset of the JSON came from. False when none did. */
export async function leadToBicep(offset: number): Promise<boolean> {
  const span = await query('sourceOfCompiled', offset).catch(() => undefined);
  if (!span || useEvaluation.getState().stale) return false;
  reveal(span, { focus: false });
  return true;
}

/** Links the caret in the JSON and the caret in the Bicep, both ways, until the returned function is called. */
export function linkToSource(editor: CodeEditorInstance): () => void {
  const decorations = decorationsIn(editor);
  let isLinked = true;

  async function followSource() {
    const { selection } = getWorkspace();
    const ranges = selection && (await query('compiledAt', selection).catch(() => undefined));
    if (!isLinked || selection !== getWorkspace().selection) return;
    const tints = (ranges ?? []).slice(0, MOST_TINTED).map((range) => tint(compiledModel(), range, 'tint-step'));
    decorations.set(tints);
    const isInView = editor.getVisibleRanges().some((seen) => tints.some(({ range }) => seen.containsRange(range)));
    if (tints[0] && !isInView && !editor.hasTextFocus())
      editor.revealPositionInCenter(monaco.Range.getStartPosition(tints[0].range), monaco.editor.ScrollType.Immediate);
  }

  const listener = editor.onDidChangeCursorSelection(({ selection, source }) => {
    const byUser = source === 'mouse' || source === 'keyboard';
    if (byUser && selection.isEmpty()) void leadToBicep(compiledModel().getOffsetAt(selection.getPosition()));
  });
  const stop = useWorkspace.subscribe(
    (now, before) => now.workspace.selection !== before.workspace.selection && void followSource(),
  );
  void followSource();
  return () => {
    isLinked = false;
    listener.dispose();
    stop();
    decorations.set([]);
  };
}
