import {
  DEFAULT_TEMPLATE_PATH,
  type Context,
  type EvaluationInput,
  type Fact,
  type Selection,
  type TextFile,
} from '../engine/index.ts';

/** An answer that the user typed in place of Azure's. */
export interface Mock {
  /** The key of the need it answers. */
  key: string;
  /** JSON text in the form of Azure's reply. */
  body: string;
  /** It stands for a `list*()` result, or its key holds a secret: it is never stored or shared. */
  secret?: boolean;
}

/** Everything the user typed: what a link, a draft and a saved file hold. Never changed in place. */
export interface Workspace {
  /** The outermost template. With `bicep`, the compiler's last output. */
  template: TextFile;
  /** A parameters file's text; empty for none. */
  parameters: string;
  /** The path of the file that `parameters` was opened from, so that it gets its name back when another is chosen. */
  parametersSource?: string;
  /** Templates that may be linked. */
  files: TextFile[];
  context: Context;
  mocks: Mock[];
  /** The sources that `template` was compiled from, and the path of the outermost one. */
  bicep?: { entry: string; files: TextFile[] };
  selection?: Selection;
}

export const workspaceOf = (template: string, rest: Partial<Workspace> = {}): Workspace => ({
  template: { path: DEFAULT_TEMPLATE_PATH, text: template },
  parameters: '',
  files: [],
  context: {},
  mocks: [],
  ...rest,
});

export function evaluationInput(workspace: Workspace, liveFacts: readonly Fact[] = []): EvaluationInput {
  const mocks = workspace.mocks.map(({ key, body }): Fact => ({ key, body, source: 'mock' }));
  return {
    template: workspace.template.text,
    templatePath: workspace.template.path,
    parameters: workspace.parameters,
    files: workspace.files,
    context: workspace.context,
    facts: [...mocks, ...liveFacts],
  };
}
