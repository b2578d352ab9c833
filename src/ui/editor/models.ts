import { DEFAULT_PARAMETERS_PATH, type Range } from '../../engine/index.ts';
import { editBetween, type TextEdit } from '../../worker/text-edits.ts';
import { setFileText, sourceFiles, useWorkspace } from '../state/index.ts';
import { JSON_LANGUAGE, TEMPLATE_LANGUAGE } from './languages.ts';
import { monaco, type TextModel } from './monaco.ts';

interface OpenFile {
  model: TextModel;
  /** The text on which the model and the workspace last agreed. */
  text: string;
}

const open = new Map<string, OpenFile>();

/** The model of the template, the parameters file or a linked file. Its offsets are the engine's. */
export const modelOfFile = (path: string): TextModel | undefined => open.get(path)?.model;

/** The path that spans use for a model; undefined for any model that is not a source file. */
export const fileOfModel = (model: TextModel | null): string | undefined =>
  [...open].find(([, file]) => file.model === model)?.[0];

export const rangeIn = (model: TextModel, { start, end }: Range): monaco.Range =>
  monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));

export const offsetsIn = (model: TextModel, range: monaco.IRange): Range => ({
  start: model.getOffsetAt(monaco.Range.getStartPosition(range)),
  end: model.getOffsetAt(monaco.Range.getEndPosition(range)),
});

export const operationsIn = (model: TextModel, edits: TextEdit[]) =>
  edits.map((edit) => ({ range: rangeIn(model, edit), text: edit.text }));

/** A model drops a byte order mark and evens out line endings. The workspace follows, so that offsets agree. */
function report(path: string, file: OpenFile): void {
  const text = file.model.getValue();
  if (text === file.text) return;
  file.text = text;
  setFileText(path, text);
}

function openFile(path: string, text: string): void {
  const language = path === DEFAULT_PARAMETERS_PATH ? JSON_LANGUAGE : TEMPLATE_LANGUAGE;
  const file = { model: monaco.editor.createModel(text, language), text };
  open.set(path, file);
  file.model.onDidChangeContent(() => report(path, file));
}

function rewrite(file: OpenFile, text: string): void {
  const { model } = file;
  const edit = editBetween(file.text, text.replace(/^\uFEFF/, '').replace(/\r\n?|\n/g, model.getEOL()));
  file.text = text;
  model.pushStackElement();
  model.pushEditOperations(null, operationsIn(model, [edit]), () => null);
  model.pushStackElement();
}

/** Keeps one model for each source file in step with the workspace, in both directions. */
export function startModels(): void {
  useWorkspace.subscribe(({ generation }, before) => {
    const files = sourceFiles(useWorkspace.getState().workspace);
    for (const [path, { model }] of open) {
      if (generation === before.generation && files.some((file) => file.path === path)) continue;
      open.delete(path);
      model.dispose();
    }
    const changed = files.filter(({ path, text }) => open.get(path)?.text !== text);
    for (const { path, text } of changed) {
      const file = open.get(path);
      if (file) rewrite(file, text);
      else openFile(path, text);
    }
    for (const { path } of changed) report(path, open.get(path)!);
  });
}
