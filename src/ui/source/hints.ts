import type { SourceValue, ValueView } from '../../engine/index.ts';
import { fileOfModel, offsetsIn, rangeIn } from '../editor/models.ts';
import { monaco, type CodeEditorInstance, type TextModel } from '../editor/monaco.ts';
import { getWorkspace, preference, query, useEvaluation, useWorkspace } from '../state/index.ts';

export const showHints = preference('valueHints', true);

const LONGEST_HINT = 36;
/** Hints are made this many characters beyond the view, so that they are in place before they are scrolled to. */
const MARGIN = 6000;
/** Each hint on a line makes the editor wrap all of it again. */
const LONGEST_LINE = 10_000;
/** A hint takes room and may wrap its line, so none changes until the typing has paused for this long. */
const PAUSE_MILLISECONDS = 600;
const SPACE = '\u00a0';

interface Hint {
  range: monaco.Range;
  text: string;
  kind: string;
}

function textOf({ type, preview }: ValueView): string {
  if (type === 'unknown' || type === 'error') return type;
  if (preview.length <= LONGEST_HINT) return preview;
  // Ids and addresses differ at their ends.
  const tail = type === 'string' && !preview.endsWith('…') ? preview.slice(-22) : '';
  return `${preview.slice(0, LONGEST_HINT - 1 - tail.length)}…${tail}`;
}

function hintOf(model: TextModel, { span: { start, end }, value }: SourceValue): Hint {
  const hasComma = model.getValueInRange(rangeIn(model, { start: end, end: end + 1 })) === ',';
  return {
    range: rangeIn(model, { start, end: end + Number(hasComma) }),
    text: textOf(value).replace(/\s/g, SPACE),
    kind: value.type === 'unknown' || value.type === 'error' ? value.type : (value.provenance[0] ?? 'plain'),
  };
}

const decorationOf = ({ range, text, kind }: Hint): monaco.editor.IModelDeltaDecoration => ({
  range,
  options: {
    stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
    after: {
      content: `${SPACE}=${SPACE}${text}`,
      inlineClassName: `value-hint kind-${kind}`,
      cursorStops: monaco.editor.InjectedTextCursorStops.Left,
    },
  },
});

/** Keeps the caret, or else the top of the view, where it is on the screen while lines wrap differently. */
function holdingStill(editor: CodeEditorInstance, change: () => void): void {
  const views = editor.getVisibleRanges();
  const caret = editor.getPosition();
  const anchor = caret && views.some((view) => view.containsPosition(caret)) ? caret : views[0]?.getStartPosition();
  const top = () => (anchor ? editor.getTopForPosition(anchor.lineNumber, anchor.column) : 0);
  const distance = top() - editor.getScrollTop();
  const isAtTop = editor.getScrollTop() === 0;
  change();
  if (!isAtTop) editor.setScrollTop(top() - distance, monaco.editor.ScrollType.Immediate);
}

/** Shows after each expression its value in the selected module and iteration. */
export function showValueHints(editor: CodeEditorInstance): void {
  const decorations = editor.createDecorationsCollection();
  let shown: Hint[] = [];
  let covered = { start: 0, end: -1 };
  let editedLine: number | undefined;
  let notBefore = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let turn = 0;

  function view() {
    const model = editor.getModel();
    const ranges = editor.getVisibleRanges();
    return model && ranges[0] ? offsetsIn(model, ranges[0].plusRange(ranges.at(-1)!)) : undefined;
  }

  function show(hints: Hint[]) {
    const placed = decorations.getRanges();
    const isSame = ({ range, text, kind }: Hint, at: number) =>
      range.equalsRange(placed[at]) && text === shown[at]?.text && kind === shown[at]?.kind;
    if (hints.length === placed.length && hints.every(isSame)) return;
    // On the line being edited a hint never shrinks, as a half-typed expression would make it do again and again.
    const isEdited = (range: monaco.Range) => range.endLineNumber === editedLine;
    const width = shown[placed.findIndex(isEdited)]?.text.length ?? 0;
    shown = hints.map((hint) => (isEdited(hint.range) ? { ...hint, text: hint.text.padEnd(width, SPACE) } : hint));
    holdingStill(editor, () => decorations.set(shown.map(decorationOf)));
  }

  async function refresh() {
    const mine = turn;
    const model = editor.getModel();
    const file = fileOfModel(model);
    const visible = view();
    if (!model || file === undefined || !showHints.get()) return show([]);
    if (!visible) return;
    const span = { file, start: visible.start - MARGIN, end: visible.end + MARGIN };
    const values = await query('valuesIn', span, getWorkspace().selection).catch(() => []);
    if (mine !== turn || model.isDisposed()) return;
    const { stale } = useEvaluation.getState();
    editor.getContainerDomNode().toggleAttribute('data-stale-hints', stale);
    if (stale) return;
    covered = span;
    const hints = values.map((value) => hintOf(model, value));
    show(hints.filter(({ range }) => model.getLineLength(range.endLineNumber) <= LONGEST_LINE));
  }

  function schedule() {
    turn++;
    clearTimeout(timer);
    timer = setTimeout(() => void refresh(), Math.max(30, notBefore - performance.now()));
  }

  function followView() {
    const visible = view();
    if (visible && (visible.start - MARGIN / 2 < covered.start || visible.end + MARGIN / 2 > covered.end)) schedule();
  }

  editor.onDidChangeModelContent(() => {
    notBefore = performance.now() + PAUSE_MILLISECONDS;
    editedLine = editor.getPosition()?.lineNumber;
    schedule();
  });
  editor.onDidChangeModel(() => {
    [editedLine, notBefore, covered] = [undefined, 0, { start: 0, end: -1 }];
    schedule();
  });
  editor.onDidScrollChange(followView);
  editor.onDidLayoutChange(followView);
  showHints.subscribe(schedule);
  useEvaluation.subscribe(
    (now, before) => (now.version !== before.version || now.trace !== before.trace) && schedule(),
  );
  useWorkspace.subscribe((now, before) => {
    // Stale hints stay in place, but must not go on showing what was withdrawn.
    if (before.revealSecrets > now.revealSecrets || before.liveFacts.length > now.liveFacts.length) show([]);
  });
  schedule();
}
