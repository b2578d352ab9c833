import { LOCAL_ROUTES, type BicepSources, type Compilation } from '../../workspace/bicep/protocol.ts';
import { editWorkspace, getWorkspace, useWorkspace } from '../state/index.ts';
import { isServedLocally, useBicep } from './state.ts';

const TYPING_PAUSE_MS = 150;

let timer: ReturnType<typeof setTimeout> | undefined;
let request: AbortController | undefined;

/** The compiler reads local files and downloads modules, so a stranger's Bicep waits for the user's word. */
export const awaitsConsent = (link: { fromLink: boolean; generation: number }, agreed: number | undefined) =>
  link.fromLink && agreed !== link.generation;

async function ask(sources: BicepSources, signal: AbortSignal): Promise<Compilation> {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch(LOCAL_ROUTES.compile, {
    method: 'POST',
    headers,
    body: JSON.stringify(sources),
    signal,
  }).catch(() => {
    throw new Error('The local server does not answer. Start it again to go on compiling.');
  });
  const body = (await response.json()) as Compilation & { message?: string };
  if (!response.ok) throw new Error(body.message);
  return body;
}

async function compile(sources: BicepSources): Promise<void> {
  const { signal } = (request = new AbortController());
  try {
    const { template, parameters, problems } = await ask(sources, signal);
    if (signal.aborted) return;
    useBicep.setState({ compiled: sources, problems, failure: undefined });
    const now = getWorkspace();
    if (template !== undefined && template !== now.template.text) {
      editWorkspace({ template: { ...now.template, text: template } });
    }
    if (parameters !== undefined) editWorkspace({ parameters });
  } catch (error) {
    if (!signal.aborted) useBicep.setState({ compiled: sources, problems: [], failure: (error as Error).message });
  }
}

/** Drops whatever is under way, and compiles the workspace's Bicep if that is wanted and allowed. */
function schedule(): void {
  clearTimeout(timer);
  request?.abort();
  const { bicep } = getWorkspace();
  const { compiled, agreed } = useBicep.getState();
  if (!bicep || bicep === compiled || !isServedLocally() || awaitsConsent(useWorkspace.getState(), agreed)) return;
  timer = setTimeout(() => void compile(bicep), TYPING_PAUSE_MS);
}

export function compileAgain(): void {
  useBicep.setState({ compiled: undefined });
  schedule();
}

export function agreeToCompile(): void {
  useBicep.setState({ agreed: useWorkspace.getState().generation });
  schedule();
}

export function startCompiling(): void {
  useWorkspace.subscribe(({ workspace, generation }, before) => {
    if (generation !== before.generation) useBicep.setState({ compiled: undefined, problems: [], failure: undefined });
    if (generation !== before.generation || workspace.bicep !== before.workspace.bicep) schedule();
  });
  schedule();
}
