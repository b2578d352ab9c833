import { isBicep } from '../../workspace/bicep/locate.ts';
import { monaco, type TextModel } from '../editor/monaco.ts';
import { getWorkspace, useWorkspace } from '../state/index.ts';
import { BICEP_LANGUAGE } from './language.ts';
import { leaveBicep, setSourceText } from './sources.ts';

/** Each with the text on which it and the workspace last agreed. */
const open = new Map<string, { model: TextModel; text: string }>();
let openGeneration: number | undefined;
let rewriting = false;

export const bicepModel = (path: string): TextModel | undefined => open.get(path)?.model;

function onTyped(path: string, before: string, text: string): void {
  const isPastedTemplate = path === getWorkspace().bicep?.entry && /^\s*\{\s*"/.test(text);
  setSourceText(path, text);
  if (!isPastedTemplate) return;
  // After the editor has finished with the edit, since its model goes away. The old text is put back for Undo's sake.
  queueMicrotask(() => {
    setSourceText(path, before);
    leaveBicep(text);
  });
}

function openFile(path: string, text: string): void {
  const file = { model: monaco.editor.createModel(text, isBicep(path) ? BICEP_LANGUAGE : 'plaintext'), text };
  open.set(path, file);
  file.model.onDidChangeContent(() => {
    if (rewriting) return;
    const before = file.text;
    file.text = file.model.getValue();
    onTyped(path, before, file.text);
  });
}

function rewrite(model: TextModel, text: string): void {
  rewriting = true;
  model.pushStackElement();
  model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
  model.pushStackElement();
  rewriting = false;
}

function follow(): void {
  const { workspace, generation } = useWorkspace.getState();
  const files = new Map(workspace.bicep?.files.map(({ path, text }) => [path, text]));
  for (const [path, { model }] of open) {
    if (generation === openGeneration && files.has(path)) continue;
    open.delete(path);
    model.dispose();
  }
  openGeneration = generation;
  for (const [path, text] of files) {
    const file = open.get(path);
    if (!file) openFile(path, text);
    else if (file.text !== text) rewrite(file.model, (file.text = text));
  }
}

/** Keeps one model for each of the Bicep's files in step with the workspace, in both directions. */
export function startBicepModels(): void {
  useWorkspace.subscribe(follow);
  follow();
}
