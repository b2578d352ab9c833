import { create } from 'zustand';
import { DEFAULT_PARAMETERS_PATH, type Context, type Fact, type Selection, type TextFile } from '../../engine/index.ts';
import { workspaceOf, type Mock, type Workspace } from '../../workspace/workspace.ts';

export type Origin = 'example' | 'link' | 'draft' | 'file' | 'local';

export interface WorkspaceState {
  workspace: Workspace;
  origin: Origin;
  /** A stranger may have written it. Edits do not clear this; only another workspace does. */
  fromLink: boolean;
  /** Goes up with each `replaceWorkspace`, and so tells another workspace from an edit. */
  generation: number;
  /** Answers read from Azure. They stay in memory, and are no part of the workspace. */
  liveFacts: readonly Fact[];
  revealSecrets: boolean;
}

export const useWorkspace = create<WorkspaceState>(() => ({
  workspace: workspaceOf(''),
  origin: 'example',
  fromLink: false,
  generation: 0,
  liveFacts: [],
  revealSecrets: false,
}));

export const getWorkspace = (): Workspace => useWorkspace.getState().workspace;

export function replaceWorkspace(workspace: Workspace, origin: Origin, fromLink = origin === 'link'): void {
  useWorkspace.setState(({ generation }) => ({
    workspace,
    origin,
    fromLink,
    generation: generation + 1,
    revealSecrets: false,
  }));
}

/** Changes some fields of the workspace in one step. Editors follow, and the change can be undone in them. */
export function editWorkspace(change: Partial<Workspace>): void {
  useWorkspace.setState(({ workspace }) => ({ workspace: { ...workspace, ...change } }));
}

export const setTemplate = (text: string) => editWorkspace({ template: { ...getWorkspace().template, text } });

export const setParameters = (parameters: string) => editWorkspace({ parameters });

/** Merges into the context. An empty or undefined field is removed, which makes it unknown. */
export function setContext(change: Context): void {
  const entries = Object.entries({ ...getWorkspace().context, ...change });
  editWorkspace({ context: Object.fromEntries(entries.filter(([, value]) => value)) });
}

function put<Item>(items: Item[], item: Item, same: (other: Item) => boolean): Item[] {
  return items.some(same) ? items.map((other) => (same(other) ? item : other)) : [...items, item];
}

/** Adds a linked file, or replaces the one with its path. */
export const putFile = (file: TextFile) =>
  editWorkspace({ files: put(getWorkspace().files, file, ({ path }) => path === file.path) });

export const removeFile = (path: string) =>
  editWorkspace({ files: getWorkspace().files.filter((file) => file.path !== path) });

const hasKey = (key: string) => (mock: Mock) => mock.key.toLowerCase() === key.toLowerCase();

/** Adds a mock, or replaces the one with its key. */
export const putMock = (mock: Mock) => editWorkspace({ mocks: put(getWorkspace().mocks, mock, hasKey(mock.key)) });

export const removeMock = (key: string) =>
  editWorkspace({ mocks: getWorkspace().mocks.filter((mock) => !hasKey(key)(mock)) });

/** Every text that a span can name: the template, the parameters file and the linked files. */
export function sourceFiles({ template, parameters, files }: Workspace): TextFile[] {
  const own = [template, { path: DEFAULT_PARAMETERS_PATH, text: parameters }];
  return [...own, ...files.filter((file) => !own.some(({ path }) => path === file.path))];
}

/** Sets the text of whichever of `sourceFiles` has this path. */
export function setFileText(path: string, text: string): void {
  if (path === getWorkspace().template.path) setTemplate(text);
  else if (path === DEFAULT_PARAMETERS_PATH) setParameters(text);
  else putFile({ path, text });
}

/** Changes what is traced. To move the caret there too, call `reveal`. */
export function setSelection(selection: Selection | undefined): void {
  const now = getWorkspace().selection;
  if (now?.file === selection?.file && now?.offset === selection?.offset && now?.instance === selection?.instance)
    return;
  editWorkspace({ selection });
}

export const useSelection = () => useWorkspace((state) => state.workspace.selection);

export const setLiveFacts = (liveFacts: readonly Fact[]) => useWorkspace.setState({ liveFacts });

export const setRevealSecrets = (revealSecrets: boolean) => useWorkspace.setState({ revealSecrets });
