import type { Range, SourceValue, ValueView } from '../../engine/index.ts';
import { decorationsIn, type Decoration } from '../editor/decorations.ts';
import { fileOfModel, offsetsIn, rangeIn } from '../editor/models.ts';
import { monaco, type CodeEditorInstance, type TextModel } from '../editor/monaco.ts';
import { getWorkspace, preference, query, useActivity, useEvaluation, useWorkspace } from '../state/index.ts';
import { carryThrough, type Anchored } from './carry.ts';

export const showHints = preference('valueHints', true);

const LONGEST_HINT = 36;
/** Hints are made this many characters beyond the view, so that they are in place before they are scrolled to. */
const MARGIN = 6000;
/** Each hint on a line makes the editor wrap all of it again. */
const LONGEST_LINE = 10_000;
/** Scrolling and moving the caret ask many times a second, and one answer serves. */
const GATHER_MILLISECONDS = 30;
/** A hint reads better after this than before it: what ends its line, as a comma or the opening of a loop's body does. */
const PUNCTUATION = /^(?:,|[:)] ?\{)(?=[ \t]*\r?\n)/;
const SPACE = '\u00a0';

const DIMMED: monaco.editor.IModelDecorationOptions = {
  inlineClassName: 'not-run',
  stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
};

interface Hint extends Anchored {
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
  const following = model.getValueInRange(rangeIn(model, { start: end, end: end + 8 }));
  return {
    start,
    end: end + (PUNCTUATION.exec(following)?.[0].length ?? 0),
    text: textOf(value).replace(/\s/g, SPACE),
    kind: value.type === 'unknown' || value.type === 'error' ? value.type : (value.provenance[0] ?? 'plain'),
  };
}

function decorationOf(model: TextModel, { end, isAtLineEnd, text, kind }: Hint): Decoration {
  const { lineNumber, column } = model.getPositionAt(end);
  // Text that is typed or pasted against the end of an expression may have joined it to a word.
  const isInWord = /^\w\w$/.test(model.getValueInRange(rangeIn(model, { start: end - 1, end: end + 1 })));
  const position = { lineNumber, column: isAtLineEnd || isInWord ? model.getLineMaxColumn(lineNumber) : column };
  return {
    range: monaco.Range.fromPositions(position),
    options: {
      showIfCollapsed: true,
      after: {
        content: `${SPACE}→${SPACE}${text}`,
        inlineClassName: `value-hint kind-${kind}`,
        cursorStops: monaco.editor.InjectedTextCursorStops.Left,
      },
    },
  };
}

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

/** Shows after each expression its value in the selected module and iteration, and dims what does not run there. */
export function showValueHints(editor: CodeEditorInstance): void {
  const decorations = decorationsIn(editor);
  const dimmed = decorationsIn(editor);
  let shown: Hint[] = [];
  let skipped: Range[] = [];
  let covered = { start: 0, end: -1 };
  let editedLine: number | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let turn = 0;

  function view() {
    const model = editor.getModel();
    const ranges = editor.getVisibleRanges();
    return model && ranges[0] ? offsetsIn(model, ranges[0].plusRange(ranges.at(-1)!)) : undefined;
  }

  function draw() {
    const model = editor.getModel();
    const wanted = model ? shown.map((hint) => decorationOf(model, hint)) : [];
    if (!decorations.are(wanted)) holdingStill(editor, () => decorations.set(wanted));
  }

  function dim(ranges: Range[]) {
    const model = editor.getModel();
    skipped = ranges;
    dimmed.set(model ? ranges.map((range) => ({ range: rangeIn(model, range), options: DIMMED })) : []);
  }

  function show(hints: Hint[]) {
    // On the line being edited a hint never shrinks, as a half-typed expression would make it do again and again.
    const isEdited = ({ end }: Hint) => editor.getModel()?.getPositionAt(end).lineNumber === editedLine;
    const width = shown.find(isEdited)?.text.length ?? 0;
    shown = hints.map((hint) => (isEdited(hint) ? { ...hint, text: hint.text.padEnd(width, SPACE) } : hint));
    draw();
  }

  async function refresh(mine: number) {
    const model = editor.getModel();
    const file = fileOfModel(model);
    const visible = view();
    if (!model || file === undefined || !showHints.get()) {
      dim([]);
      return show([]);
    }
    if (!visible) return;
    const span = { file, start: visible.start - MARGIN, end: visible.end + MARGIN };
    const { selection } = getWorkspace();
    const [values, notRun] = await Promise.all([
      query('valuesIn', span, selection).catch(() => []),
      query('skippedIn', span, selection).catch(() => []),
    ]);
    if (mine !== turn || model.isDisposed()) return;
    const { stale } = useEvaluation.getState();
    editor.getContainerDomNode().toggleAttribute('data-stale-hints', stale);
    covered = span;
    if (stale) return;
    dim(notRun);
    const hints = values.map((value) => hintOf(model, value));
    show(hints.filter(({ end }) => model.getLineLength(model.getPositionAt(end).lineNumber) <= LONGEST_LINE));
  }

  function schedule() {
    const mine = ++turn;
    clearTimeout(timer);
    if (!useActivity.getState().areHintsDue) useActivity.setState({ areHintsDue: true });
    // A hint takes room and may wrap its line, so none changes while the user types.
    if (useActivity.getState().isTyping) return;
    const done = () => mine === turn && useActivity.setState({ areHintsDue: false });
    timer = setTimeout(() => void refresh(mine).finally(done), GATHER_MILLISECONDS);
  }

  function followView() {
    const visible = view();
    if (visible && (visible.start - MARGIN / 2 < covered.start || visible.end + MARGIN / 2 > covered.end)) schedule();
  }

  editor.onDidChangeModelContent(({ changes }) => {
    for (const { range, rangeOffset: start, rangeLength, text } of changes) {
      const change = { start, end: start + rangeLength, text, joinsLines: range.startLineNumber < range.endLineNumber };
      [shown, skipped] = [carryThrough(shown, change), carryThrough(skipped, change)];
    }
    // The editor forbids a change of decorations from inside its own events.
    queueMicrotask(() => {
      draw();
      dim(skipped);
    });
    editedLine = useActivity.getState().isTyping ? editor.getPosition()?.lineNumber : undefined;
    schedule();
  });
  editor.onDidChangeModel(() => {
    [shown, skipped, editedLine, covered] = [[], [], undefined, { start: 0, end: -1 }];
    schedule();
  });
  editor.onDidScrollChange(followView);
  editor.onDidLayoutChange(followView);
  showHints.subscribe(schedule);
  useActivity.subscribe((now, before) => now.isTyping !== before.isTyping && schedule());
  useEvaluation.subscribe(
    (now, before) => (now.version !== before.version || now.trace !== before.trace) && schedule(),
  );
  useWorkspace.subscribe((now, before) => {
    // Stale hints stay in place, but must not go on showing what was withdrawn.
    if (before.revealSecrets > now.revealSecrets || before.liveFacts.length > now.liveFacts.length) show([]);
  });
  schedule();
}
