import { useEffect, useMemo, useState } from 'react';
import { REVEAL, monaco, type CodeEditorInstance } from './monaco.ts';

/** The view slides in steps of this many columns. */
const STEP = 6;
/** Wrapping the whole text again takes a moment, so it waits until scrolling has paused. */
const PAUSE_MILLISECONDS = 200;
/** Monaco scrolls sideways when the caret comes nearer than about this to the edge. */
const EDGE_COLUMNS = 5;

function leastIndentInView(editor: CodeEditorInstance): number {
  const model = editor.getModel();
  let least = Infinity;
  for (const { startLineNumber, endLineNumber } of editor.getVisibleRanges()) {
    for (let line = startLineNumber; line <= endLineNumber; line++) {
      const column = model?.getLineFirstNonWhitespaceColumn(line);
      if (column) least = Math.min(least, column - 1);
    }
  }
  return Number.isFinite(least) ? least : 0;
}

const columnWidth = (editor: CodeEditorInstance) =>
  (editor.getOption(monaco.editor.EditorOption.fontInfo) as monaco.editor.FontInfo).spaceWidth;

/**
 * The options that wrap lines in an editor. A few modules deep, indentation alone would fill a pane, so the view slides
 * past the indentation that all lines in sight share, and lines wrap that much further right.
 */
export function useSlidingWrap(editor: CodeEditorInstance | undefined, wrap: boolean): monaco.editor.IEditorOptions {
  const [slide, setSlide] = useState(0);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    if (!editor || !wrap) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const measure = () => {
      setWidth(editor.getLayoutInfo().viewportColumn);
      setSlide(STEP * Math.floor(Math.max(0, leastIndentInView(editor) - 2) / STEP));
    };
    const measureSoon = () => {
      clearTimeout(timer);
      timer = setTimeout(measure, PAUSE_MILLISECONDS);
    };
    const listeners = [
      // Wrapping again changes the height as well as the position, and must not set off another slide.
      editor.onDidScrollChange((event) => event.scrollTopChanged && !event.scrollHeightChanged && measureSoon()),
      editor.onDidChangeModelContent(({ changes, isFlush }) => (isFlush || changes.some(isLarge)) && measureSoon()),
      // A jump to an expression may change the height too.
      editor.onDidChangeCursorSelection(({ source }) => (source === 'api' || source === REVEAL) && measureSoon()),
      editor.onDidChangeModel(measureSoon),
      editor.onDidLayoutChange(({ viewportColumn }) => setWidth(viewportColumn)),
    ];
    measureSoon();
    return () => {
      clearTimeout(timer);
      for (const listener of listeners) listener.dispose();
    };
  }, [editor, wrap]);

  useEffect(() => {
    if (editor && wrap) editor.setScrollLeft(slide * columnWidth(editor));
  }, [editor, wrap, slide, width]);

  return useMemo(
    () => ({
      // Until it is mounted, the editor has no width to wrap at.
      wordWrap: !wrap || !editor ? 'off' : slide > 0 ? 'wordWrapColumn' : 'on',
      wordWrapColumn: slide + Math.max(STEP, width - EDGE_COLUMNS),
      // Short lines alone would leave no room to slide in.
      scrollBeyondLastColumn: wrap && slide > 0 ? slide + width : EDGE_COLUMNS,
    }),
    [editor, wrap, slide, width],
  );
}

const isLarge = ({ rangeLength, text }: monaco.editor.IModelContentChange) => rangeLength + text.length > 1000;
