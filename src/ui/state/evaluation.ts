import { useEffect, useState } from 'react';
import { create } from 'zustand';
import type {
  Diagnostic,
  Evaluation,
  EvaluationInput,
  Inspection,
  Need,
  ResolvedTemplate,
  ResolveOptions,
  Selection,
  Summary,
} from '../../engine/index.ts';
import { EngineClient } from '../../worker/client.ts';
import { connectToWorker } from '../../worker/connection.ts';
import type { Question, Update, UpdateRequest } from '../../worker/service.ts';
import { evaluationInput } from '../../workspace/workspace.ts';
import { getWorkspace, useWorkspace, type WorkspaceState } from './workspace.ts';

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
  diagnostics: Diagnostic[];
  needs: Need[];
  /** Why the evaluator gave no answer at all. */
  failure?: string;
  /** How this version changed the result text. */
  result: Update['result'];
  /** The trace on show, and the selection it was made for. */
  trace?: { selection: Selection; inspection?: Inspection };
}

export const useEvaluation = create<EvaluationState>(() => ({
  version: 0,
  pending: true,
  stale: false,
  diagnostics: [],
  needs: [],
  result: '',
}));

let client: EngineClient | undefined;
let lineage = 0;
let shownLineage = 0;
/** Counts the times that the result pane must start afresh: another workspace, or a failure. */
let generation = 0;
let inspecting = false;

const engine = () => (client ??= new EngineClient(connectToWorker, { onUpdate, onFailure }));

export const isBlank = (text: string): boolean => !/\S/.test(text);

function onUpdate({ inspection, ...update }: Update, request: UpdateRequest, current: boolean): void {
  const { input, selection } = request;
  shownLineage = request.lineage;
  useEvaluation.setState(({ version, trace, shownSummary }) => ({
    ...update,
    // An empty editor is where a user begins, not a fault.
    diagnostics: isBlank(input.template) ? [] : update.diagnostics,
    shownSummary: update.stale ? shownSummary : update.summary,
    version: version + 1,
    pending: !current,
    failure: undefined,
    trace: update.stale ? trace : selection && { selection, inspection },
  }));
  if (current) void followSelection();
}

function onFailure({ message }: Error): void {
  generation++;
  useEvaluation.setState(({ version }) => ({
    pending: false,
    stale: true,
    failure: message,
    diagnostics: [],
    needs: [],
    ...(shownLineage !== lineage && { version: version + 1, result: '', trace: undefined, shownSummary: undefined }),
  }));
}

/** Traces the selection, skipping those that the caret passed while the worker was busy. */
async function followSelection(): Promise<void> {
  if (inspecting) return;
  inspecting = true;
  for (;;) {
    const { selection } = getWorkspace();
    const { pending, stale, trace } = useEvaluation.getState();
    if (pending || stale || selection === trace?.selection) break;
    const inspection = selection && (await query('inspect', { selection }).catch(() => undefined));
    useEvaluation.setState({ trace: selection && { selection, inspection } });
  }
  inspecting = false;
}

/** What the engine is given for the workspace as it stands. */
export function currentInput(): EvaluationInput {
  const { workspace, liveFacts, revealSecrets } = useWorkspace.getState();
  return { ...evaluationInput(workspace, liveFacts), revealSecrets };
}

export function evaluateAgain(): void {
  useEvaluation.setState({ pending: true });
  engine().evaluate(() => ({ input: currentInput(), selection: getWorkspace().selection, lineage, generation }));
}

const INPUTS = ['template', 'parameters', 'files', 'context', 'mocks'] as const;

function onWorkspaceChange(now: WorkspaceState, before: WorkspaceState): void {
  // A stale result must not outlive its workspace, nor go on showing secrets or live values that were withdrawn.
  const withdrawn =
    now.generation !== before.generation ||
    now.revealSecrets !== before.revealSecrets ||
    now.liveFacts.length < before.liveFacts.length;
  if (now.generation !== before.generation) generation++;
  if (withdrawn || isBlank(now.workspace.template.text)) lineage++;
  const edited =
    now.liveFacts !== before.liveFacts || INPUTS.some((key) => now.workspace[key] !== before.workspace[key]);
  if (withdrawn || edited) evaluateAgain();
  else void followSelection();
}

/** Starts the worker, and from now on evaluates every change of the workspace. */
export function startEvaluating(): void {
  engine();
  useWorkspace.subscribe(onWorkspaceChange);
}

/** Resolves when `useEvaluation` describes the workspace as it stands. */
export const evaluationSettled = (): Promise<void> => engine().settled();

/**
 * Calls a method of the worker's `Evaluation`, once every edit so far is evaluated: `await query('valuesIn', span)`.
 * Rejects when the worker was stopped.
 */
export function query<Q extends Question>(
  question: Q,
  ...args: Parameters<Evaluation[Q]>
): Promise<ReturnType<Evaluation[Q]>> {
  return engine().ask(question, ...args);
}

/** What is named at a place of the template or a linked file, as its text now stands. */
export const analyse = (file: string, offset: number) => engine().analyse(file, offset);

export function resolveTemplate(options: ResolveOptions = {}, input = currentInput()): Promise<ResolvedTemplate> {
  return engine().resolveTemplate(input, options);
}

/**
 * `query` as a hook: asks again after each evaluation, and when the arguments change in value.
 * Undefined at first; after that the previous answer stays until the next one comes, so that nothing flickers.
 */
export function useEvaluationQuery<Q extends Question>(
  question: Q,
  ...args: Parameters<Evaluation[Q]>
): ReturnType<Evaluation[Q]> | undefined {
  const version = useEvaluation((state) => state.version);
  const [answer, setAnswer] = useState<ReturnType<Evaluation[Q]>>();
  const argsText = JSON.stringify(args);
  useEffect(() => {
    if (version === 0) return;
    let wanted = true;
    const given = (JSON.parse(argsText) as unknown[]).map((arg) => arg ?? undefined) as Parameters<Evaluation[Q]>;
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
