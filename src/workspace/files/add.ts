import type { TextFile } from '../../engine/index.ts';
import { isBicepParameters } from '../bicep/locate.ts';
import { fileName } from '../texts.ts';
import type { Workspace } from '../workspace.ts';
import {
  arrange,
  filesOf,
  isBicepTemplate,
  isParametersCandidate,
  suggestParameters,
  type Choice,
  type Files,
} from './choose.ts';

/** Puts a workspace's files, and any new ones, in their places anew. Compiled JSON stays while its Bicep does. */
export function rearrange(workspace: Workspace, files: readonly TextFile[], choice: Choice): Files {
  const arranged = arrange(files, choice);
  const [, before] = filesOf(workspace);
  if (!isBicepTemplate(choice.main) || choice.main !== before.main) return arranged;
  const { template } = workspace;
  const isCompiledAlike = choice.parameters === before.parameters && isBicepParameters(choice.parameters ?? '');
  return {
    ...arranged,
    template,
    parameters: isCompiledAlike ? workspace.parameters : arranged.parameters,
    files: arranged.files.filter(({ path }) => path !== template.path),
  };
}

/**
 * Adds files to a workspace. `wanted` are the paths that its template links to and lacks: a file of such a name goes
 * there. A file takes the place of one with its path, and a parameters file that nothing links to becomes the chosen one.
 */
export function addFiles(workspace: Workspace, added: readonly TextFile[], wanted: readonly string[]): Files {
  const [present, choice] = filesOf(workspace);
  const placed = added.map((file) => {
    const places = wanted.filter((path) => `/${path}`.toLowerCase().endsWith(`/${file.path}`.toLowerCase()));
    const isAlone = added.filter(({ path }) => fileName(path) === fileName(file.path)).length === 1;
    return { ...file, path: (isAlone && places[0]) || file.path };
  });
  const isReplaced = ({ path }: TextFile) => placed.some((file) => file.path === path);
  const files = [...present.filter((file) => !isReplaced(file)), ...placed];
  const offered = placed.filter((file) => !wanted.includes(file.path) && isParametersCandidate(file));
  const main = files.filter(({ path }) => path === choice.main);
  const parameters = suggestParameters([...main, ...offered], choice.main) ?? choice.parameters;
  return rearrange(workspace, files, { main: choice.main, parameters });
}
