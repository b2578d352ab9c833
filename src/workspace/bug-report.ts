import type { Diagnostic } from '../engine/index.ts';
import { counted } from './texts.ts';

export interface BugReport {
  /** Absent when it is too long to paste. */
  link?: string;
  diagnostics: readonly Diagnostic[];
  trace?: string;
}

const PROBLEMS_SHOWN = 10;
const TRACE_CHARACTERS = 20_000;

/** A fence longer than any run of backticks in the text, which therefore cannot end it. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text.trimEnd()}\n${fence}`;
}

function describe({ severity, code, file, line, column, message, expression, iterations, values }: Diagnostic): string {
  const details = [
    message,
    expression && `in ${expression}`,
    iterations,
    ...values.map(({ label, value }) => `${label}: ${value}`),
  ];
  return [`${file}:${line}:${column} ${severity} ${code}`, ...details.filter(Boolean)].join('\n  ');
}

/** Markdown for an issue. Everything that comes from the template stands inside a fence, where it stays text. */
export function writeBugReport({ link, diagnostics, trace = '' }: BugReport): string {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const problems = errors.length ? errors : diagnostics;
  const more = problems.length - PROBLEMS_SHOWN;
  const parts = [
    link
      ? `[Open this in ARM Playground](<${link}>)`
      : 'The workspace is too large for a link. Attach its file, to be opened in ARM Playground.',
    problems.length ? `### ${errors.length ? 'Errors' : 'Problems'}` : 'The evaluation finds no problems.',
    problems.length && fenced(problems.slice(0, PROBLEMS_SHOWN).map(describe).join('\n\n')),
    more > 0 && `And ${counted(more, 'other')}.`,
    trace && '### Trace',
    trace && fenced(trace.length > TRACE_CHARACTERS ? `${trace.slice(0, TRACE_CHARACTERS)}…` : trace),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
