import {
  analyse,
  evaluate,
  resolveTemplate,
  type Diagnostic,
  type Evaluation,
  type EvaluationInput,
  type Inspection,
  type Need,
  type Selection,
  type Summary,
  type TextFile,
} from '../engine/index.ts';
import { applyEdit, editsBetween, type TextEdit } from './text-edits.ts';

export interface UpdateRequest {
  input: EvaluationInput;
  selection?: Selection;
  /** While this stays the same, an input that has no result leaves the last result in place. */
  lineage: number;
  /** When this changes the result is another document, and is sent whole. */
  generation: number;
}

/** All that the first screen shows of one evaluation, so that a key press costs one round trip. */
export interface Update {
  summary: Summary;
  diagnostics: Diagnostic[];
  needs: Need[];
  /** The result is that of an earlier input. */
  stale: boolean;
  /** The whole result text, or what turns the text of the previous update into it. */
  result: string | TextEdit[];
  inspection?: Inspection;
}

export type Question = keyof Evaluation;

/** These describe the result on show, which may be stale. The others take offsets of the latest text. */
const ABOUT_THE_RESULT = new Set<Question>([
  'resultText',
  'resultMarks',
  'sourceOf',
  'items',
  'parameters',
  'needs',
  'members',
]);

/** The worker's side: keeps the latest evaluation and the last one that had a result. */
export function createService() {
  let latest: Evaluation | undefined;
  let files: readonly TextFile[] = [];
  let shown: { evaluation: Evaluation; lineage: number } | undefined;
  let sent = { text: '', generation: -1 };

  return {
    /** With `edit`, the template is that of the previous update so changed, and the request need not hold it. */
    update({ input, selection, lineage, generation }: UpdateRequest, edit?: TextEdit): Update {
      if (edit) input = { ...input, template: applyEdit(files[0]?.text ?? '', edit) };
      files = [{ path: input.templatePath ?? '', text: input.template }, ...(input.files ?? [])];
      latest = evaluate(input);
      const summary = latest.summary();
      if (summary.evaluated) shown = { evaluation: latest, lineage };
      else if (shown?.lineage !== lineage) shown = undefined;

      const text = summary.evaluated ? latest.resultText() : shown ? sent.text : '';
      const update: Update = {
        summary,
        diagnostics: latest.diagnostics(),
        needs: shown?.evaluation.needs() ?? [],
        stale: !summary.evaluated && shown !== undefined,
        result: sent.generation === generation ? editsBetween(sent.text, text) : text,
        inspection: summary.evaluated && selection ? latest.inspect({ selection }) : undefined,
      };
      sent = { text, generation };
      return update;
    },

    ask(question: Question, args: unknown[]): unknown {
      const evaluation = (ABOUT_THE_RESULT.has(question) && shown?.evaluation) || latest;
      if (!evaluation) throw new Error('There is no evaluation to ask.');
      return (evaluation[question] as (...args: unknown[]) => unknown)(...args);
    },

    analyse: (file: string, offset: number) => analyse(files.find(({ path }) => path === file)?.text ?? '', offset),

    resolveTemplate,
  };
}

export type Service = ReturnType<typeof createService>;
