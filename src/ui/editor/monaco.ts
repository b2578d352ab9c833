import { loader } from '@monaco-editor/react';
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import './monaco-features.ts';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
// Left alone, the React wrapper would fetch Monaco from a CDN.
loader.config({ monaco });

export { monaco };
export type Monaco = typeof monaco;
export type CodeEditorInstance = monaco.editor.IStandaloneCodeEditor;
export type TextModel = monaco.editor.ITextModel;

/** The source of a selection that the page makes, to show an expression. */
export const REVEAL = 'reveal';
