import type { Debugger, Project } from '../debugger/index.ts';
import type { Cursor } from '../engine/index.ts';

/** All the time that one worker spends on it. */
export const REHEARSAL_MILLISECONDS = 1000;

/** A key pressed during a run waits for its end. A project that takes longer also needs few runs to warm up. */
export const LONGEST_RUN_MILLISECONDS = 150;

export interface Piece {
  project: Project;
  selection: Cursor | undefined;
  /** How long it last took. */
  milliseconds: number;
}

/**
 * A browser runs new code slowly, and optimises it on another core once it has run some dozens of times. Left alone,
 * that happens to the compiler during the user's first key presses, and holds each of them up. So while the user only
 * reads, the project on show is compiled and evaluated over and over, and the results are thrown away.
 */
export class Rehearsal {
  /** What to rehearse, if anything. */
  piece: Piece | undefined;
  readonly #tool: Debugger;
  #spent = 0;
  #runs = 0;

  constructor(tool: Debugger) {
    this.#tool = tool;
  }

  /** Does one run. False, with nothing done, when that is no longer worth while. */
  async run(): Promise<boolean> {
    const { piece } = this;
    if (!piece || piece.milliseconds > LONGEST_RUN_MILLISECONDS || this.#spent >= REHEARSAL_MILLISECONDS) return false;

    const { project, selection } = piece;
    const start = performance.now();
    // The compiler keeps its work on a text that it has just seen, so each run gets another.
    const padding = ' '.repeat(1 + (this.#runs++ % 2));
    const files = project.files.map((file) =>
      file.path === project.entry ? { ...file, text: file.text + padding } : file,
    );
    const session = await this.#tool.open({ ...project, files });
    session.diagnostics();
    session.needs();
    session.resultText();
    if (selection) session.inspect({ selection });
    piece.milliseconds = performance.now() - start;
    this.#spent += piece.milliseconds;
    return true;
  }
}
