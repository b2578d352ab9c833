import {
  createDebugger,
  type Project,
  type ProjectDiagnostic,
  type ProjectFile,
  type Session,
} from '../debugger/index.ts';
import type { Inspection, Need, ResolveOptions, Cursor, Summary } from '../engine/index.ts';
import type { DroppedFolder } from '../project/index.ts';
import { applyChanges, type FileChange } from './file-changes.ts';
import { Rehearsal } from './rehearsal.ts';
import { compareWithStored } from './stored-json.ts';
import { editsBetween, type TextEdit } from './text-edits.ts';

export interface UpdateRequest {
  project: Project;
  /** For each registry module that the page could not get, why. */
  unavailable?: Readonly<Record<string, string>>;
  selection?: Cursor;
  /** While this stays the same, a project that has no result leaves the last result in place. */
  lineage: number;
  /** When this changes the result is another document, and is sent whole. */
  generation: number;
}

/** All that the first screen shows of one evaluation, so that a key press costs one round trip. */
export interface Update {
  summary: Summary;
  diagnostics: ProjectDiagnostic[];
  needs: Need[];
  /** The result is that of an earlier project. */
  stale: boolean;
  /** The whole result text, or what turns the text of the previous update into it. */
  result: string | TextEdit[];
  inspection?: Inspection;
}

/** What a project comes to, without its becoming the one on show. */
export interface Trial {
  diagnostics: ProjectDiagnostic[];
}

export type Question = Exclude<keyof Session, 'isBicep'>;
export type Answer<Q extends Question> = Awaited<ReturnType<Session[Q]>>;

/** These describe the result on show, which may be stale. The others take offsets of the latest text. */
const ABOUT_THE_RESULT = new Set<Question>([
  'resultText',
  'resultMarks',
  'sourceOf',
  'items',
  'deployments',
  'parameters',
  'needs',
  'members',
  'compiled',
  'sourceOfCompiled',
  'ownModuleAt',
]);

/** The worker's side: keeps the latest session and the last one that had a result. It fetches no module. */
export function createService() {
  let unavailable = new Map<string, string>();
  const tool = createDebugger({
    readModule: (reference) => Promise.reject(new Error(unavailable.get(reference) ?? 'It has not been fetched.')),
  });
  const rehearsal = new Rehearsal(tool);
  let latest: Session | undefined;
  let files: readonly ProjectFile[] = [];
  let shown: { session: Session; lineage: number } | undefined;
  let sent = { text: '', generation: -1 };

  return {
    /** With `changes`, the files are those of the previous update so changed, and the request need not hold them. */
    async update(request: UpdateRequest, changes?: FileChange[]): Promise<Update> {
      const { project, selection, lineage, generation } = request;
      files = changes ? applyChanges(files, changes) : project.files;
      unavailable = new Map(Object.entries(request.unavailable ?? {}));
      const whole = { ...project, files };
      latest = await tool.open(whole);
      // Opening is not timed, since it may wait for the network. Bicep is evaluated when it is first asked about.
      const start = performance.now();
      const summary = latest.summary();
      const milliseconds = performance.now() - start;
      rehearsal.piece = latest.isBicep && summary.evaluated ? { project: whole, selection, milliseconds } : undefined;
      if (summary.evaluated) shown = { session: latest, lineage };
      else if (shown?.lineage !== lineage) shown = undefined;

      const text = summary.evaluated ? latest.resultText() : shown ? sent.text : '';
      const update: Update = {
        summary,
        diagnostics: latest.diagnostics(),
        needs: shown?.session.needs() ?? [],
        stale: !summary.evaluated && shown !== undefined,
        result: sent.generation === generation ? editsBetween(sent.text, text) : text,
        inspection: summary.evaluated && selection ? latest.inspect({ selection }) : undefined,
      };
      sent = { text, generation };
      return update;
    },

    ask(question: Question, args: unknown[]): unknown {
      const session = (ABOUT_THE_RESULT.has(question) && shown?.session) || latest;
      if (!session) throw new Error('There is no evaluation to ask.');
      return (session[question] as (...args: unknown[]) => unknown)(...args);
    },

    rehearse: () => rehearsal.run(),

    async trial(project: Project): Promise<Trial> {
      const session = await tool.open(project);
      return { diagnostics: session.diagnostics() };
    },

    /** All that tells two evaluations apart. */
    async observe(project: Project) {
      const session = await tool.open({ ...project, revealSecrets: false });
      return { report: session.report(), needs: session.needs() };
    },

    compareWithStored: (project: Project, stored: Project, selection?: Cursor) =>
      compareWithStored(tool, project, stored, selection),

    listEnvironments: async (folder: DroppedFolder) => (await import('../project/index.ts')).listEnvironments(folder),

    settingOf: async (folder: DroppedFolder, label: string) =>
      (await import('../project/index.ts')).settingOf(folder, label, tool),

    async resolve(project: Project, options: ResolveOptions) {
      const session = await tool.open(project);
      const resolved = session.resolve(options);
      if (resolved) return resolved;
      const first = session.diagnostics().find(({ severity }) => severity === 'error');
      throw new Error(`The Bicep has errors to mend first. ${first?.message ?? ''}`);
    },
  };
}

export type Service = ReturnType<typeof createService>;
