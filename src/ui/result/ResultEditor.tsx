import { CodeEditor } from '../editor/CodeEditor.tsx';
import { resultModel } from './result-model.ts';

export function ResultEditor() {
  return <CodeEditor model={resultModel()} label="Evaluated template" readOnly />;
}
