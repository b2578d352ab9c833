// Which of some files is the entry, and which its parameters file.
import type { TextFile } from '../../engine/index.ts';
import { jsonOfFile } from '../json.ts';
import { isParametersKind, isTemplateKind, kindOfFile, templateUsedBy, usingOf } from '../kinds.ts';
import { fileName, folderOf, isBicep, isBicepParameters, isBicepTemplate, isModuleReference } from '../paths.ts';
import { fileAt, type Files, type WorkspaceFile } from '../workspace.ts';

const USUAL_NAME = /^(?:main|azuredeploy|maintemplate|template|deploy)$/;
const ASIDE = /(?:^|[/._-])(?:tests?|examples?|prereqs?|samples?)[/._-]/i;

const stemOf = (path: string): string => fileName(path).replace(/\..*/s, '').toLowerCase();
const depthOf = (path: string): number => folderOf(path).split('/').length;

/** A `.bicepparam` file for a registry's module is the outermost file there is. */
export const canBeEntry = (file: TextFile): boolean =>
  isBicepParameters(file.path)
    ? Boolean(usingOf(file.text)?.includes(':'))
    : !isModuleReference(file.path) && isTemplateKind(kindOfFile(file));

export const canBeParameters = (file: TextFile): boolean => isParametersKind(kindOfFile(file));

/** The file whose ranks are lowest, the first rank counting most. */
function best(files: readonly TextFile[], ranksOf: (file: TextFile) => (number | boolean)[]): TextFile | undefined {
  const ranked = files.map((file) => ({ file, ranks: ranksOf(file).map(Number) }));
  const difference = (a: number[], b: number[]) => a.map((rank, at) => rank - (b[at] ?? 0)).find(Boolean);
  return ranked.sort((a, b) => difference(a.ranks, b.ranks) ?? a.file.path.localeCompare(b.file.path))[0]?.file;
}

/** The names of the files that some text quotes a path to. */
export const namesQuotedIn = (files: readonly TextFile[]): Set<string> =>
  new Set(files.flatMap(({ text }) => text.match(/(?<=['"/])[^'"/\n]{1,200}\.\w{1,12}(?=['"?])/g) ?? []));

/** Nothing when no file is a template. */
export function suggestEntry(files: readonly TextFile[]): string | undefined {
  const candidates = files.filter(canBeEntry);
  const users = candidates.filter(({ path, text }) => !ASIDE.test(path) && !text.includes('"_generator"'));
  const quoted = new Map(users.map((user) => [user, namesQuotedIn([user])]));
  // A file of the same name is not counted as a user: every module of a library may be a main.bicep.
  const isUsed = ({ path }: TextFile) =>
    users.some(
      (user) =>
        isBicepTemplate(user.path) >= isBicepTemplate(path) &&
        quoted.get(user)?.has(fileName(path)) &&
        fileName(user.path) !== fileName(path),
    );
  // `hub-multiRegion.bicep` is a variant of the `hub.bicep` beside it, although it is the longer file.
  const paths = new Set(candidates.map(({ path }) => path));
  const isVariant = ({ path }: TextFile) => {
    const [, plain, extension] = /^(.*)-\w+(\.\w+)$/.exec(path) ?? [];
    return plain !== undefined && paths.has(plain + extension);
  };
  return best(candidates, (file) => [
    ASIDE.test(file.path),
    isUsed(file),
    depthOf(file.path),
    !USUAL_NAME.test(stemOf(file.path)),
    !isBicepTemplate(file.path),
    isVariant(file),
    -file.text.length,
  ])?.path;
}

/** In lower case, the parameters that a template declares or that a parameters file gives values to. */
export function parameterNames(file: TextFile): string[] {
  if (isBicep(file.path))
    return Array.from(file.text.matchAll(/^[ \t]*param[ \t]+(\w+)/gm), ([, name = '']) => name.toLowerCase());
  const root = jsonOfFile(file)?.root;
  const holder = root?.get('parameters') ?? (canBeParameters(file) ? root : undefined);
  return (holder?.members ?? []).map(({ name }) => name.toLowerCase());
}

/** The parameters file that fits a template best; nothing when each is plainly for another. */
export function suggestParameters(files: readonly TextFile[], entry: TextFile): string | undefined {
  if (isBicepParameters(entry.path)) return undefined;
  const declared = new Set(parameterNames(entry));
  const candidates = files
    .filter(canBeParameters)
    .filter((file) => !isBicepParameters(file.path) || templateUsedBy(file) === entry.path);
  const strays = (file: TextFile) =>
    isBicepParameters(file.path) ? 0 : parameterNames(file).filter((name) => !declared.has(name)).length;
  const isNamesake = (file: TextFile) => stemOf(file.path) === stemOf(entry.path);
  const fitting = candidates.filter((file) => candidates.length === 1 || isNamesake(file) || !strays(file));
  return best(fitting, (file) => [
    folderOf(file.path) !== folderOf(entry.path),
    !isNamesake(file),
    strays(file),
    !isBicepParameters(file.path),
    file.path.length,
  ])?.path;
}

/** The files with the one at `entry` as their entry, and the parameters file that suits it. */
export function withEntry(files: WorkspaceFile[], entry: string): Files {
  const file = fileAt({ files }, entry);
  return { entry, parametersFile: file && suggestParameters(files, file), files };
}

/** A `.bicepparam` file brings along the template that it is for. */
export function withParametersFile({ entry, files }: Files, parametersFile: string): Files {
  const file = fileAt({ files }, parametersFile);
  const used = file && isBicepParameters(file.path) ? fileAt({ files }, templateUsedBy(file)) : undefined;
  return { entry: used?.path ?? entry, parametersFile, files };
}
