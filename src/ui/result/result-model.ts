import { JSON_LANGUAGE } from '../editor/languages.ts';
import { operationsIn } from '../editor/models.ts';
import { monaco, type TextModel } from '../editor/monaco.ts';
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
