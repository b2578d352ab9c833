import { LOCAL_ROUTES, OPEN_QUERY, type OpenedFiles } from '../../workspace/bicep/protocol.ts';
import { linkPayload } from '../../workspace/link/fragment.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { toast } from '../components/index.ts';
import type { RestoredWorkspace } from '../feature.ts';
import { editWorkspace, useWorkspace } from '../state/index.ts';
import { errorsIn, isServedLocally, useBicep } from './state.ts';

const FIELDS = ['template', 'parameters', 'files', 'mocks', 'bicep'] as const;

/** Takes over only what changed on disk, so that what was typed elsewhere in the page stays. */
function applyChanges(before: Workspace, { workspace, problems, failure }: OpenedFiles): Workspace {
  if (!workspace) {
    toast(failure ?? 'The files could not be read.', 'error');
    return before;
  }
  // Bicep with errors has no output, and the last good one stays on show.
  const now = errorsIn(problems).length > 0 ? { ...before, bicep: workspace.bicep, mocks: workspace.mocks } : workspace;
  const changed = FIELDS.filter((field) => JSON.stringify(now[field]) !== JSON.stringify(before[field]));
  if (changed.includes('bicep')) useBicep.setState({ compiled: now.bicep, failure: undefined });
  editWorkspace(Object.fromEntries(changed.map((field) => [field, now[field]])));
  if (changed.includes('bicep')) useBicep.setState({ problems });
  return now;
}

function follow(events: EventSource, first: Workspace): void {
  let onDisk = first;
  events.onmessage = ({ data }: MessageEvent<string>) =>
    (onDisk = applyChanges(onDisk, JSON.parse(data) as OpenedFiles));
  events.onerror = () => {
    events.close();
    toast('The local server has stopped, so changes on disk are no longer followed.', 'warning');
  };
  // The next workspace is the opened one; the one after that is something else.
  const { generation } = useWorkspace.getState();
  useWorkspace.subscribe((state) => state.generation > generation + 1 && events.close());
}

/** The files given to `arm-playground open`, followed from now until the user opens something else. */
export async function restoreOpenedFiles(): Promise<RestoredWorkspace | undefined> {
  const isAsked = new URLSearchParams(location.search).has(OPEN_QUERY) && linkPayload(location.href) === undefined;
  if (!isAsked || !isServedLocally()) return undefined;
  const events = new EventSource(LOCAL_ROUTES.opened);
  const { workspace, problems, failure } = await new Promise<OpenedFiles>((resolve) => {
    events.onmessage = ({ data }: MessageEvent<string>) => resolve(JSON.parse(data) as OpenedFiles);
    events.onerror = () => resolve({ problems: [], failure: 'No file is open. Run `arm-playground open FILE`.' });
  });
  if (!workspace) {
    events.close();
    throw new Error(failure);
  }
  follow(events, workspace);
  useBicep.setState({ compiled: workspace.bicep, problems });
  return { workspace, origin: 'local' };
}
