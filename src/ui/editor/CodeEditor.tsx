import { Editor } from '@monaco-editor/react';
import { useLayoutEffect, useMemo, useState } from 'react';
import { preference } from '../state/index.ts';
import './editor.css';
import { useIsLong } from './long-texts.ts';
import type { CodeEditorInstance, monaco, TextModel } from './monaco.ts';
import { refuseOversizedPaste } from './paste.ts';
import { EDITOR_THEME } from './theme.ts';
import { useSlidingWrap } from './useSlidingWrap.ts';

type Options = monaco.editor.IStandaloneEditorConstructionOptions;

const OPTIONS: Options = {
  fontFamily: "ui-monospace, 'Cascadia Mono', 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace",
  fontSize: 12.5,
  lineHeight: 19,
  tabSize: 2,
  padding: { top: 8, bottom: 8 },
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 2,
  minimap: { enabled: false },
  // The dots in a selection cost a second pass over every line in view, in every frame.
  renderWhitespace: 'none',
  guides: { highlightActiveIndentation: false },
  stickyScroll: { enabled: false },
  scrollbar: { useShadows: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  overviewRulerBorder: false,
  scrollBeyondLastLine: false,
  fixedOverflowWidgets: true,
  renderLineHighlightOnlyWhenFocus: true,
  // Models read this setting only under its dotted name.
  ...{ 'bracketPairColorization.enabled': false },
  wordBasedSuggestions: 'off',
  wrappingIndent: 'indent',
  // Monaco would part a function's name from its bracket.
  wordWrapBreakBeforeCharacters: '',
  wordWrapBreakAfterCharacters: ' \t,/.;(',
  hideCursorInOverviewRuler: true,
  renderFinalNewline: 'on',
  dropIntoEditor: { enabled: false },
  // With it a paste is applied some time after its key press, and the next key may come first.
  pasteAs: { enabled: false },
};

export const wrapLines = preference('wrapLines', true);

const viewStates = new WeakMap<TextModel, monaco.editor.ICodeEditorViewState | null>();

export interface CodeEditorProps {
  /** The caller makes it and disposes of it. Each model keeps its own caret, scroll position and folds. */
  model: TextModel;
  label: string;
  readOnly?: boolean;
  /** Keep the object the same between renders. */
  options?: Options;
  onMount?: (editor: CodeEditorInstance) => void;
}

/** Monaco in the page's style. It fills its parent, which must be a flex column. */
export function CodeEditor({ model, label, readOnly = false, options, onMount }: CodeEditorProps) {
  const [editor, setEditor] = useState<CodeEditorInstance>();
  const wrapping = useSlidingWrap(editor, wrapLines.useValue());
  const [firstPath] = useState(() => model.uri.toString());
  const isLong = useIsLong(model);
  const allOptions = useMemo<Options>(
    () => ({
      ...OPTIONS,
      ariaLabel: label,
      readOnly,
      // Each edit sets off a search of the whole text for these, which takes a core from the engine.
      unicodeHighlight: { ambiguousCharacters: !isLong, invisibleCharacters: !isLong },
      ...wrapping,
      ...options,
    }),
    [label, readOnly, isLong, wrapping, options],
  );

  useLayoutEffect(() => {
    if (!editor) return;
    editor.setModel(model);
    editor.restoreViewState(viewStates.get(model) ?? null);
    // Left to itself, Monaco colours a new text only once the page is idle.
    const colour = () => editor.handleInitialized?.();
    colour();
    const listener = editor.onDidChangeModelContent(({ isFlush }) => isFlush && queueMicrotask(colour));
    return () => {
      listener.dispose();
      viewStates.set(model, editor.saveViewState());
    };
  }, [editor, model]);

  return (
    // Monaco puts its context menu beside the editor, where only this class gives it the theme's colours.
    <div className="code-editor monaco-component" onPasteCapture={refuseOversizedPaste}>
      <Editor
        defaultPath={firstPath}
        keepCurrentModel
        saveViewState={false}
        theme={EDITOR_THEME}
        loading={null}
        options={allOptions}
        onMount={(mounted) => {
          // The wrapper makes the editor while it is hidden, and so with no size to scroll in.
          mounted.layout();
          setEditor(mounted);
          onMount?.(mounted);
        }}
      />
    </div>
  );
}
