import { BicepCompiler } from '../bicep/compiler.ts';
import { messageOf } from '../failure.ts';
import { print, warn } from '../output/terminal.ts';
import { startServer } from '../server/server.ts';

export async function serveCommand(port: number | undefined): Promise<void> {
  const compiler = new BicepCompiler();
  print([`ARM Playground is at ${await startServer(port, compiler)}`, 'Ctrl+C stops it.']);
  // The compiler takes seconds to start, which would otherwise delay the first paste.
  await compiler
    .request('bicep/version', {})
    .catch((error) => warn(`JSON templates work; Bicep does not yet. ${messageOf(error)}`));
}
