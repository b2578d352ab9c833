import { OPEN_QUERY } from '../../workspace/bicep/protocol.ts';
import { BicepCompiler } from '../bicep/compiler.ts';
import { Failure } from '../failure.ts';
import { evaluateProject } from '../input/linked-templates.ts';
import { pageWorkspace } from '../input/page-workspace.ts';
import { loadProject } from '../input/project.ts';
import { STANDARD_INPUT } from '../input/read-text.ts';
import type { InputOptions } from '../options.ts';
import { print, warn } from '../output/terminal.ts';
import { Follower, type Reading } from '../server/follower.ts';
import { startServer } from '../server/server.ts';

export interface OpenOptions extends InputOptions {
  port?: number;
  browser: boolean;
}

export async function openCommand(file: string, assignments: string[], options: OpenOptions): Promise<void> {
  if ([file, options.mocks, ...(options.parameters ?? [])].includes(STANDARD_INPUT)) {
    throw new Failure('`open` follows files on disk, so it cannot read standard input.');
  }
  const compiler = new BicepCompiler();

  async function read(): Promise<Reading> {
    const { project, refusals } = await evaluateProject(await loadProject(file, assignments, options, compiler));
    refusals.forEach(warn);
    return { opened: { workspace: pageWorkspace(project), problems: project.problems }, sources: project.sources };
  }

  try {
    const address = `${await startServer(options.port, compiler, new Follower(await read(), read))}?${OPEN_QUERY}`;
    print([`ARM Playground is at ${address}`, 'It follows changes on disk. Ctrl+C stops it.']);
    // The address is printed, so a computer without a browser loses nothing.
    if (options.browser) await (await import('open')).default(address).catch(() => {});
  } catch (error) {
    compiler.stop();
    throw error;
  }
}
