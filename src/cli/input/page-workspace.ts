import { basename } from 'node:path';
import { isBicep, templateSource } from '../../workspace/bicep/locate.ts';
import { BICEP_SETTINGS } from '../../workspace/bicep/protocol.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { Failure } from '../failure.ts';
import type { Project } from './project.ts';
import { isUnderRoot, outsideRoot } from './root.ts';

/** The workspace for a link or the page, from where it may be shared. */
export function pageWorkspace({ workspace, root, compilerRead = [] }: Project): Workspace {
  const { bicep, template } = workspace;
  if (!bicep) return workspace;
  // `loadTextContent()` copies any file that a stranger's Bicep names into the template.
  const loaded = compilerRead.filter((path) => !isBicep(path) && basename(path) !== BICEP_SETTINGS);
  const stray = loaded.find((path) => !isUnderRoot(root, path));
  if (stray) throw new Failure(`The Bicep loads ${stray}, but ${outsideRoot(root)}.`);
  // A JSON template stays editable, also when its parameters were compiled from Bicep.
  const isJson = !templateSource(bicep) && bicep.files.some(({ path }) => path === template.path);
  return isJson ? { ...workspace, bicep: undefined } : workspace;
}
