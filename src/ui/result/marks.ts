import type { ResultMark } from '../../engine/index.ts';
import { VALUE_KINDS } from '../components/index.ts';
import { decorationsIn, type Decoration } from '../editor/decorations.ts';
import { offsetsIn, rangeIn } from '../editor/models.ts';
import type { CodeEditorInstance, TextModel } from '../editor/monaco.ts';
import { query, useEvaluation } from '../state/index.ts';

/** Marks are fetched this many lines past the view, so that most scrolling needs none. */
const MARGIN_LINES = 100;

/** A note quotes the template, and Markdown in it could load an image from another host. */
const asPlainMarkdown = (text: string) => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');

function decorationOf(model: TextModel, mark: ResultMark): Decoration {
  const { kind, note = VALUE_KINDS[kind] } = mark;
  return {
    range: rangeIn(model, mark),
    options: {
      inlineClassName: `result-mark kind-${kind}`,
      hoverMessage: { value: `**${kind}**: ${asPlainMarkdown(note)}` },
    },
  };
}

/** Styles the unknown, predicted, secret and failed values of the lines in view. */
export function showMarks(editor: CodeEditorInstance, model: TextModel): void {
  const decorations = decorationsIn(editor);
  let covered = { version: 0, first: 0, last: 0 };

  async function update() {
    const { version, pending } = useEvaluation.getState();
    const visible = editor.getVisibleRanges();
    const top = visible[0]?.startLineNumber ?? 1;
    const bottom = visible.at(-1)?.endLineNumber ?? 1;
    if (pending || (covered.version === version && covered.first <= top && bottom <= covered.last)) return;

    const asked = (covered = { version, first: top - MARGIN_LINES, last: bottom + MARGIN_LINES });
    const lines = { startLineNumber: asked.first, startColumn: 1, endLineNumber: asked.last + 1, endColumn: 1 };
    const marks = await query('resultMarks', offsetsIn(model, lines)).catch(() => []);
    if (covered !== asked || useEvaluation.getState().version !== version) return;
    decorations.set(marks.map((mark) => decorationOf(model, mark)));
  }

  const refresh = () => void update();
  useEvaluation.subscribe(refresh);
  editor.onDidScrollChange(refresh);
  editor.onDidLayoutChange(refresh);
  refresh();
}
