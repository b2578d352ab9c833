/** Offsets in UTF-16 code units; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** A range of one input file, named by its path. */
export interface Span extends Range {
  file: string;
}

/** A place in the source, in one of the times it was evaluated. Plain data, so that a link can hold it. */
export interface Selection {
  file: string;
  offset: number;
  /** Counts loop iterations and deployments of a module, from 0. Past the last one means the last one. */
  instance: number;
}
