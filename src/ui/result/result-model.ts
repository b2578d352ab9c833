import { JSON_LANGUAGE } from '../editor/languages.ts';
import { operationsIn } from '../editor/models.ts';
import { monaco, type CodeEditorInstance, type TextModel } from '../editor/monaco.ts';
import { useEvaluation } from '../state/index.ts';

/** Makes the model of the evaluated template. It must exist before the first update, as later ones hold only edits. */
function createResultModel(): TextModel {
  const model = monaco.editor.createModel('', JSON_LANGUAGE);
  useEvaluation.subscribe(({ version, result }, before) => {
    if (version === before.version) return;
    if (typeof result === 'string') model.setValue(result);
    else model.applyEdits(operationsIn(model, result));
    model.setEOL(monaco.editor.EndOfLineSequence.LF);
  });
  return model;
}

let model: TextModel | undefined;

export const resultModel = (): TextModel => (model ??= createResultModel());

const MOST_INSERTED_CHARACTERS = 4_000_000;

/** A model holds on to all the text ever inserted in it. Now and then this rebuilds it, with the view as it was. */
export function keepCompact(editor: CodeEditorInstance, model: TextModel): void {
  let inserted = 0;
  function rebuild() {
    const view = editor.saveViewState();
    model.setValue(model.getValue());
    editor.restoreViewState(view);
  }
  model.onDidChangeContent(({ changes, isFlush }) => {
    inserted = isFlush ? 0 : changes.reduce((sum, { text }) => sum + text.length, inserted);
    if (inserted <= MOST_INSERTED_CHARACTERS) return;
    inserted = 0;
    queueMicrotask(rebuild);
  });
}
