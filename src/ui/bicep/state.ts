import { create } from 'zustand';
import { LOCAL_SERVER_META, type BicepProblem, type BicepSources } from '../../workspace/bicep/protocol.ts';
import type { monaco } from '../editor/monaco.ts';
import { showTab, useWorkspace } from '../state/index.ts';

export const BICEP_TAB = 'bicep';

interface BicepState {
  /** The sources that `problems` and `failure` are about. */
  compiled?: BicepSources;
  problems: BicepProblem[];
  /** Why the compiler gave no answer. */
  failure?: string;
  /** The generation of the workspace whose Bicep the user agreed to compile. */
  agreed?: number;
  /** The file in the editor. Default: the entry. */
  shown?: string;
  /** What the editor was last asked to select. */
  revealed?: monaco.IRange;
}

export const useBicep = create<BicepState>(() => ({ problems: [] }));

export const useSources = () => useWorkspace((state) => state.workspace.bicep);

/** Whether the command serves this page, and so has a compiler behind it. */
export const isServedLocally = (): boolean => document.querySelector(`meta[name="${LOCAL_SERVER_META}"]`) !== null;

export function showBicep(file?: string, range?: monaco.IRange): void {
  useBicep.setState({ shown: file, revealed: range });
  showTab('input', BICEP_TAB);
}

export const rangeOf = ({ line, column, endLine, endColumn }: BicepProblem): monaco.IRange => ({
  startLineNumber: line,
  startColumn: column,
  endLineNumber: endLine,
  endColumn,
});

export const errorsIn = (problems: BicepProblem[]) => problems.filter(({ severity }) => severity === 'error');
