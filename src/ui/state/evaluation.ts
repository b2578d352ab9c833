import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type { Project, ProjectDiagnostic, Session } from '../../debugger/index.ts';
import type {
  Diagnostic,
  Inspection,
  Need,
  ResolvedTemplate,
  ResolveOptions,
  Cursor,
  Summary,
} from '../../engine/index.ts';
import { EngineClient } from '../../worker/client.ts';
import { connectToWorker } from '../../worker/connection.ts';
import type { Answer, Question, Trial, Update, UpdateRequest } from '../../worker/service.ts';
import { isModuleReference } from '../../workspace/paths.ts';
import { entryOf, fileAt } from '../../workspace/workspace.ts';
import { useActivity } from './activity.ts';
import { projectWithModules, takenOver, useSupplied } from './supplied.ts';
import { cursorAt, editWorkspace, getWorkspace, useWorkspace, type WorkspaceState } from './workspace.ts';

export interface EvaluationState {
  /** Goes up with each finished evaluation; 0 before the first. */
  version: number;
  /** The workspace has changed since this evaluation, and another is on its way. */
  pending: boolean;
  /** The latest text has no result: the result text, `needs`, `items()` and `parameters()` are the last good ones. */
  stale: boolean;
  summary?: Summary;
  /** The summary of the result on show, stale or not. */
  shownSummary?: Summary;
  /** The compiler's and the evaluation's, followed by `checks`. */
  diagnostics: ProjectDiagnostic[];
  /** What Azure's providers would refuse. These come after the values; until then they are the last evaluation's. */
  checks: Diagnostic[];
  /** `checks` are not yet those of this evaluation. */
  checking: boolean;
  needs: Need[];
  /** The registry modules that it lacked and that may yet be had. They are not among the diagnostics. */
  awaitedModules: string[];
  /** Why the evaluator gave no answer at all. */
  failure?: string;
  /** How this version changed the result text. */
  result: Update['result'];
  /** The trace on show, and the selection it was made for. */
  trace?: { selection: Cursor; inspection?: Inspection };
}

export const useEvaluation = create<EvaluationState>(() => ({
  version: 0,
  pending: true,
  stale: false,
  diagnostics: [],
  checks: [],
  checking: false,
  needs: [],
  awaitedModules: [],
  result: '',
}));

/** The checks wait for a pause in the typing, so that the worker is free for the next key. */
const CHECKS_PAUSE_MILLISECONDS = 150;

let client: EngineClient | undefined;
let lineage = 0;
let shownLineage = 0;
/** Counts the times that the result pane must start afresh: another workspace, or a failure. */
let generation = 0;
let inspecting = false;
let checksTimer: ReturnType<typeof setTimeout> | undefined;

const engine = () => (client ??= new EngineClient(connectToWorker, { onUpdate, onFailure }));

export const isBlank = (text: string): boolean => !/\S/.test(text);

const isError = ({ severity }: Diagnostic) => severity === 'error';

function onUpdate({ inspection, ...update }: Update, request: UpdateRequest, current: boolean): void {
  const { project, selection } = request;
  const isSameLineage = shownLineage === request.lineage;
  const checks = isSameLineage && update.summary.evaluated ? useEvaluation.getState().checks : [];
  const { takeover } = useSupplied.getState();
  const isAwaited = ({ missing = '' }: ProjectDiagnostic) =>
    isModuleReference(missing) && !request.unavailable?.[missing];
  const own = takeover && takeover.template === undefined ? [] : update.diagnostics.filter((one) => !isAwaited(one));
  // An empty editor is where a user begins, not a fault.
  const isEmpty = isBlank(fileAt(project, project.entry)?.text ?? '');
  shownLineage = request.lineage;
  useEvaluation.setState(({ version, trace, shownSummary }) => ({
    ...update,
    diagnostics: isEmpty ? [] : [...(takeover?.diagnostics ?? []), ...own, ...checks],
    checks,
    checking: update.summary.evaluated,
    awaitedModules: [...new Set(update.diagnostics.filter(isAwaited).flatMap(({ missing }) => missing ?? []))],
    stale: update.stale || (update.summary.evaluated && takeover?.diagnostics.some(isError) === true),
    shownSummary: update.stale ? shownSummary : update.summary,
    version: version + 1,
    pending: !current,
    failure: undefined,
    trace: update.stale ? trace : selection && { selection, inspection },
  }));
  if (current) void followSelection();
  clearTimeout(checksTimer);
  if (update.summary.evaluated) checksTimer = setTimeout(onPause, CHECKS_PAUSE_MILLISECONDS);
}

function onPause(): void {
  void check();
  if (!useActivity.getState().isTyping) void engine().rehearse();
}

async function check(): Promise<void> {
  const { version, pending } = useEvaluation.getState();
  if (pending) return;
  const checks = await engine()
    .checks()
    .catch(() => []);
  const now = useEvaluation.getState();
  if (now.version !== version || now.pending) return;
  const own = now.diagnostics.slice(0, now.diagnostics.length - now.checks.length);
  const isChanged = checks.length + now.checks.length > 0;
  useEvaluation.setState({ checking: false, ...(isChanged && { checks, diagnostics: [...own, ...checks] }) });
}

function onFailure({ message }: Error): void {
  generation++;
  useEvaluation.setState(({ version }) => ({
    pending: false,
    stale: true,
    failure: message,
    diagnostics: [],
    checks: [],
    checking: false,
    needs: [],
    awaitedModules: [],
    ...(shownLineage !== lineage && { version: version + 1, result: '', trace: undefined, shownSummary: undefined }),
  }));
}

/** An instance's number, as a step or an older link gives it, holds at one place only. Its path holds everywhere. */
function nameIteration(): void {
  const { selection, inspection } = useEvaluation.getState().trace ?? {};
  if (selection?.instance === undefined || !inspection) return;
  const named = cursorAt(selection.file, selection.offset, inspection.iteration, selection.part);
  useEvaluation.setState({ trace: { selection: named, inspection } });
  editWorkspace({ selection: named });
}

/** Traces the selection, skipping those that the caret passed while the worker was busy. */
async function followSelection(): Promise<void> {
  if (inspecting) return;
  inspecting = true;
  for (;;) {
    const { selection } = getWorkspace();
    const { pending, stale, trace } = useEvaluation.getState();
    if (pending || stale) break;
    if (selection === trace?.selection) {
      nameIteration();
      break;
    }
    const inspection = selection && (await query('inspect', { selection }).catch(() => undefined));
    useEvaluation.setState({ trace: selection && { selection, inspection } });
  }
  inspecting = false;
}

/** What the debugger is given for the workspace as it stands. */
export function currentProject(): Project {
  const { workspace, liveFacts, revealSecrets } = useWorkspace.getState();
  const { takeover } = useSupplied.getState();
  const project = { ...projectWithModules(workspace, liveFacts), revealSecrets };
  return takeover ? takenOver(project, takeover) : project;
}

export function evaluateAgain(): void {
  engine().evaluate(() => ({
    project: currentProject(),
    unavailable: useSupplied.getState().unavailable,
    selection: getWorkspace().selection,
    lineage,
    generation,
  }));
  // Second, so that the worker has begun by the time the page draws this.
  useEvaluation.setState({ pending: true });
}

const INPUTS = ['entry', 'parametersFile', 'files', 'environment', 'context', 'mocks'] as const;

function onWorkspaceChange(now: WorkspaceState, before: WorkspaceState): void {
  // A stale result must not outlive its workspace, nor go on showing secrets or live values that were withdrawn.
  const withdrawn =
    now.generation !== before.generation ||
    now.revealSecrets !== before.revealSecrets ||
    now.liveFacts.length < before.liveFacts.length;
  if (now.generation !== before.generation) generation++;
  if (withdrawn || isBlank(entryOf(now.workspace).text)) lineage++;
  const edited =
    now.liveFacts !== before.liveFacts || INPUTS.some((key) => now.workspace[key] !== before.workspace[key]);
  if (withdrawn || edited) evaluateAgain();
  else void followSelection();
}

/** Starts the worker, and from now on evaluates every change of the workspace. */
export function startEvaluating(): void {
  engine();
  useWorkspace.subscribe(onWorkspaceChange);
  useSupplied.subscribe(evaluateAgain);
}

/** Resolves when `useEvaluation` describes the workspace as it stands. */
export const evaluationSettled = (): Promise<void> => engine().settled();

/**
 * Calls a method of the worker's `Session`, once every edit so far is evaluated: `await query('valuesIn', span)`.
 * Rejects when the worker was stopped.
 */
export function query<Q extends Question>(question: Q, ...args: Parameters<Session[Q]>): Promise<Answer<Q>> {
  return engine().ask(question, ...args);
}

/** What is named at a place of a file, as its text now stands. */
export const analyse = (file: string, offset: number) => query('analyse', file, offset);

export function resolveTemplate(options: ResolveOptions = {}, project = currentProject()): Promise<ResolvedTemplate> {
  return engine().resolve(project, options);
}

export const compareWithStored: EngineClient['compareWithStored'] = (...args) => engine().compareWithStored(...args);

export const listEnvironments: EngineClient['listEnvironments'] = (folder) => engine().listEnvironments(folder);

export const settingOf: EngineClient['settingOf'] = (folder, label) => engine().settingOf(folder, label);

/** Compiles and evaluates a project, and leaves the one on show as it is. */
export const tryProject = (project: Project): Promise<Trial> => engine().trial(project);

/** The report and the needs of a project, with its secrets masked. */
export const observeProject = (project: Project) => engine().observe(project);

/**
 * `query` as a hook: asks again after each evaluation, and when the arguments change in value.
 * Undefined at first; after that the previous answer stays until the next one comes, so that nothing flickers.
 */
export function useEvaluationQuery<Q extends Question>(
  question: Q,
  ...args: Parameters<Session[Q]>
): Answer<Q> | undefined {
  const version = useEvaluation((state) => state.version);
  const [answer, setAnswer] = useState<Answer<Q>>();
  const argsText = JSON.stringify(args);
  useEffect(() => {
    if (version === 0) return;
    let wanted = true;
    const given = (JSON.parse(argsText) as unknown[]).map((arg) => arg ?? undefined) as Parameters<Session[Q]>;
    evaluationSettled()
      .then(async () => {
        if (!wanted) return;
        const value = await query(question, ...given);
        if (wanted) setAnswer(value);
      })
      .catch(() => wanted && setAnswer(undefined));
    return () => {
      wanted = false;
    };
  }, [question, argsText, version]);
  return answer;
}
