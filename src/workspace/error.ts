export type WorkspaceFault = 'cut-off' | 'damaged' | 'newer-version' | 'too-large';

/** A link, draft or workspace file that cannot be made or opened. The message is written for the user. */
export class WorkspaceError extends Error {
  readonly fault: WorkspaceFault;

  constructor(fault: WorkspaceFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

export const newerVersion = (what: string, version: string | number): WorkspaceError =>
  new WorkspaceError(
    'newer-version',
    `This ${what} was made by a newer release of ARM Playground (format ${version}). Update to open it.`,
  );
