import { tryReadJson } from '../../workspace/json.ts';
import { fileOfModel, rangeIn } from '../editor/models.ts';
import type { CodeEditorInstance } from '../editor/monaco.ts';
import { getWorkspace, query } from '../state/index.ts';
import { evaluateInConsole } from './state.ts';

/** Source text as the expression that it spells: without JSON's escapes, or the quotes and comma around a string. */
function expressionIn(source: string): string {
  const read = tryReadJson(`"${source.trim().replace(/^"(.*)",?$/s, '$1')}"`);
  return (read?.isWhole ? read.root.string : undefined) ?? source;
}

/** With nothing selected, evaluates the sub-expression at the caret. */
export async function evaluateSelection(editor: CodeEditorInstance): Promise<void> {
  const model = editor.getModel();
  const selected = editor.getSelection();
  const file = fileOfModel(model);
  if (!model || !selected || file === undefined) return;
  if (!selected.isEmpty()) return evaluateInConsole(expressionIn(model.getValueInRange(selected)));
  const offset = model.getOffsetAt(selected.getStartPosition());
  const found = await query('valueAt', { file, offset }, getWorkspace().selection).catch(() => undefined);
  evaluateInConsole(
    found && !model.isDisposed() ? expressionIn(model.getValueInRange(rangeIn(model, found.span))) : '',
  );
}
