import { relative, resolve } from 'node:path';
import type { Diagnostic, Severity, Span, TextFile } from '../../engine/index.ts';
import { bicepLocator } from '../../workspace/bicep/locate.ts';
import type { BicepProblem } from '../../workspace/bicep/protocol.ts';
import { isInside } from '../input/paths.ts';
import type { Project } from '../input/project.ts';

interface Place {
  /** As the user would type it in the working folder. */
  path: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** A diagnostic of the engine or of the compiler, placed in a file that the user wrote. */
export interface Finding {
  severity: Severity;
  code: string;
  message: string;
  place: Place;
  /** Absent where it could show a secret. */
  lineText?: string;
  /** The Bicep declaration that it is in. */
  declaration?: string;
  related: { message: string; place: Place }[];
  diagnostic?: Diagnostic;
}

/** The files of a project by name, with their lines counted when first asked for. */
class Sources {
  private readonly project: Project;
  private readonly files: TextFile[];
  private readonly starts = new Map<string, number[]>();
  private readonly hidesParameters: boolean;

  constructor(project: Project, revealSecrets: boolean) {
    const { template, files, bicep, parameters } = project.workspace;
    const templates = [template, ...files, ...(bicep?.files ?? [])];
    this.project = project;
    this.files = [...templates, { path: project.parametersPath, text: parameters }];
    // Decided from the text, because a file with a syntax error has no parameter types to ask about.
    this.hidesParameters = !revealSecrets && templates.some(({ text }) => /secure(string|object|\()/i.test(text));
  }

  pathOf(file: string): string {
    const path = resolve(this.project.folder, file);
    return isInside('.', path) ? relative('.', path) : path;
  }

  placeOf({ file, start, end }: Span): Place {
    const starts = this.lineStarts(file);
    const [from, to] = [start, end].map((offset) => starts.findLastIndex((lineStart) => lineStart <= offset));
    const column = (offset: number, line = 0) => offset - (starts[line] ?? 0) + 1;
    const [line, endLine] = [(from ?? 0) + 1, (to ?? 0) + 1];
    return { path: this.pathOf(file), line, column: column(start, from), endLine, endColumn: column(end, to) };
  }

  lineText(file: string, line: number): string | undefined {
    if (this.hidesParameters && (file === this.project.parametersPath || /\.bicepparam$/i.test(file))) return undefined;
    const starts = this.lineStarts(file);
    return this.textOf(file)
      ?.slice(starts[line - 1], starts[line])
      .replace(/\r?\n$|\r$/, '');
  }

  private textOf(file: string): string | undefined {
    return this.files.find(({ path }) => path === file)?.text;
  }

  private lineStarts(file: string): number[] {
    const starts = this.starts.get(file) ?? [
      0,
      ...Array.from((this.textOf(file) ?? '').matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ];
    this.starts.set(file, starts);
    return starts;
  }
}

export function findingsOf(project: Project, diagnostics: readonly Diagnostic[], revealSecrets = false): Finding[] {
  if (diagnostics.length === 0) return [];
  const sources = new Sources(project, revealSecrets);
  const locate = bicepLocator(project.workspace, project.parametersPath);
  const written = (span: Span): Span & { declaration?: string } => locate(span) ?? span;

  return diagnostics.map((diagnostic) => {
    const { severity, code, message } = diagnostic;
    const span = written(diagnostic);
    const place = sources.placeOf(span);
    const related = diagnostic.related.map((to) => ({ message: to.message, place: sources.placeOf(written(to)) }));
    const lineText = sources.lineText(span.file, place.line);
    return { severity, code, message, place, lineText, declaration: span.declaration, related, diagnostic };
  });
}

export function compilerFindings(project: Project, problems: readonly BicepProblem[]): Finding[] {
  const sources = new Sources(project, false);
  return problems.map(({ severity, code, message, file, ...range }) => ({
    severity,
    code,
    message,
    place: { path: sources.pathOf(file), ...range },
    lineText: sources.lineText(file, range.line),
    related: [],
  }));
}
