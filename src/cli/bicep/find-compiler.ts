import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { Failure } from '../failure.ts';

const EXECUTABLE = process.platform === 'win32' ? 'bicep.exe' : 'bicep';

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The path of Microsoft's Bicep compiler. Throws a `Failure` that says how to get one. */
export function findCompiler(): string {
  const { ARM_PLAYGROUND_BICEP: setting, PATH = '', AZURE_CONFIG_DIR: azureFolder } = process.env;
  if (setting) {
    if (!canRun(setting)) throw new Failure(`ARM_PLAYGROUND_BICEP is ${setting}, which is not a program.`);
    return resolve(setting);
  }
  // A relative entry of PATH would run a program that came in the same folder as a stranger's template.
  const folders = [...PATH.split(delimiter).filter(isAbsolute), join(azureFolder || join(homedir(), '.azure'), 'bin')];
  const found = folders.map((folder) => join(folder, EXECUTABLE)).find(canRun);
  if (found) return found;
  throw new Failure(
    'No Bicep compiler was found. Run `az bicep install`, or install it from https://aka.ms/bicep-install and put it ' +
      'on PATH, or set ARM_PLAYGROUND_BICEP to its path.',
  );
}
