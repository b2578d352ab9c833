import type { TextFile } from '../../engine/index.ts';
import { addFiles } from '../../workspace/files/add.ts';
import {
  arrange,
  isMainCandidate,
  isParametersCandidate,
  namesQuotedIn,
  suggestMain,
  suggestParameters,
} from '../../workspace/files/choose.ts';
import { overInputSize, readPicked, type PickedFile } from '../../workspace/files/read.ts';
import { isWorkspaceFile, readWorkspaceFile, workspaceOf } from '../../workspace/index.ts';
import { counted, fileName } from '../../workspace/texts.ts';
import { toast } from '../components/index.ts';
import { editWorkspace, getWorkspace, replaceWorkspace, showTab, useEvaluation, useWorkspace } from '../state/index.ts';
import { placeOf } from './address.ts';
import { isMissingLink, showFilesDialog } from './state.ts';

/** With `either`, files are added if the template on show is waiting for them, and opened by themselves if not. */
export type Intent = 'open' | 'add' | 'either';

const CHANGE = { label: 'Change', onAction: showFilesDialog };

const wantedPaths = (): string[] =>
  useEvaluation
    .getState()
    .needs.filter(isMissingLink)
    .map((need) => placeOf(need, 'path').path);

function open(files: TextFile[], main: string): void {
  const parameters = suggestParameters(files, main);
  const { workspace, fromLink } = useWorkspace.getState();
  // Where the user deploys to outlasts a template, unless a stranger chose it.
  const context = fromLink ? {} : { ...workspace.context };
  delete context.scope;
  delete context.templateUri;
  replaceWorkspace(workspaceOf('', { ...arrange(files, { main, parameters }), context }), 'file');
  const others = files.length - (parameters ? 2 : 1);
  const company = [parameters, others > 0 && counted(others, 'other file')].filter(Boolean).join(' and ');
  toast(`Opened ${main}${company && ` with ${company}`}.`, 'success', others > 0 ? CHANGE : undefined);
}

function add(added: TextFile[]): void {
  const { workspace, generation } = useWorkspace.getState();
  const { template, parameters, parametersSource, bicep, files } = workspace;
  editWorkspace(addFiles(workspace, added, wantedPaths()));
  if (getWorkspace().parameters !== parameters) showTab('input', 'parameters');
  const onAction = () =>
    generation === useWorkspace.getState().generation &&
    editWorkspace({ template, parameters, parametersSource, bicep, files });
  const what = added.length === 1 ? added[0]?.path : counted(added.length, 'file');
  toast(`Added ${what}.`, 'success', { label: 'Undo', onAction });
}

/** Whether every template among the files is one that the workspace on show links to, or has as a module. */
function areAwaited(files: TextFile[]): boolean {
  const { bicep } = getWorkspace();
  const names = [...wantedPaths().map(fileName), ...namesQuotedIn(bicep?.files ?? [])];
  const awaited = new Set(names.map((name) => name.toLowerCase()));
  const templates = files.filter(isMainCandidate);
  return templates.length > 0 && templates.every(({ path }) => awaited.has(fileName(path).toLowerCase()));
}

export async function takeFiles(picked: PickedFile[], intent: Intent): Promise<void> {
  const read = await readPicked(picked);
  const files = read.files.filter(({ text }) => !isWorkspaceFile(text));
  if (read.tooLarge.length) toast(overInputSize(`Left out ${read.tooLarge.join(', ')}: it`).message, 'error');

  const [first] = read.files;
  if (!first) throw new Error('There is no template, parameters file, Bicep or workspace file among what you picked.');
  if (!files.length) {
    // Like a link, a workspace file is often a stranger's.
    replaceWorkspace(readWorkspaceFile(first.text), 'file', true);
    return toast(`Opened ${first.path}.`);
  }
  const main = suggestMain(files) ?? (files.some(isParametersCandidate) ? undefined : files[0]?.path);
  if (main === undefined || intent === 'add' || (intent === 'either' && areAwaited(files))) add(files);
  else open(files, main);
}
