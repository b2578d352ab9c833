import { DEFAULT_PARAMETERS_PATH, DEFAULT_TEMPLATE_PATH, type TextFile } from '../../engine/index.ts';
import { isBicep, isBicepParameters, outlineOfFile, templateSource } from '../bicep/locate.ts';
import { compiledPath } from '../bicep/protocol.ts';
import { roleOf, tryReadJson } from '../json.ts';
import { fileName } from '../texts.ts';
import type { Workspace } from '../workspace.ts';

/** The paths of the main template and of its parameters file. */
export interface Choice {
  main: string;
  parameters?: string;
}

export type Files = Pick<Workspace, 'template' | 'parameters' | 'parametersSource' | 'files' | 'bicep'>;

const USUAL_NAME = /^(?:main|azuredeploy|maintemplate|template|deploy)$/;
const ASIDE = /(?:^|[/._-])(?:tests?|examples?|prereqs?|samples?)[/._-]/i;

export const isBicepTemplate = (path: string): boolean => isBicep(path) && !isBicepParameters(path);

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1).replace(/^\.\//, '');
const stemOf = (path: string): string => fileName(path).replace(/\..*/s, '').toLowerCase();
const depthOf = (path: string): number => folderOf(path).split('/').length;

export const isMainCandidate = ({ path, text }: TextFile): boolean =>
  isBicepTemplate(path) || (!isBicepParameters(path) && roleOf(text) === 'template');

export const isParametersCandidate = ({ path, text }: TextFile): boolean =>
  isBicepParameters(path) || (!isBicepTemplate(path) && roleOf(text) === 'parameters');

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
export function suggestMain(files: readonly TextFile[]): string | undefined {
  const candidates = files.filter(isMainCandidate);
  const users = candidates.filter(({ path }) => !ASIDE.test(path));
  const quoted = new Map(users.map((user) => [user, namesQuotedIn([user])]));
  // A file of the same name is not counted as a user: every module of a library may be a main.bicep.
  const isUsed = ({ path }: TextFile) =>
    users.some(
      (user) =>
        isBicepTemplate(user.path) >= isBicepTemplate(path) &&
        fileName(user.path) !== fileName(path) &&
        !user.text.includes('"_generator"') &&
        quoted.get(user)?.has(fileName(path)),
    );
  return best(candidates, (file) => [
    ASIDE.test(file.path),
    isUsed(file),
    depthOf(file.path),
    !USUAL_NAME.test(stemOf(file.path)),
    !isBicepTemplate(file.path),
    -file.text.length,
  ])?.path;
}

const namesUnder = (text: string, wrapped: boolean): string[] => {
  const root = tryReadJson(text)?.root;
  return ((root?.get('parameters') ?? (wrapped ? undefined : root))?.members ?? []).map(({ name }) =>
    name.toLowerCase(),
  );
};

/** The parameters file that fits a template best; nothing when each is plainly for another. */
export function suggestParameters(files: readonly TextFile[], main: string): string | undefined {
  const template = files.find(({ path }) => path === main) ?? { path: main, text: '' };
  const declared = new Set(
    isBicep(main)
      ? outlineOfFile(template).declarations.flatMap(({ keyword, name }) =>
          keyword === 'param' ? name.toLowerCase() : [],
        )
      : namesUnder(template.text, true),
  );
  const candidates = files
    .filter(isParametersCandidate)
    .filter(({ path }) => !isBicepParameters(path) || templateSource({ entry: path, files: [...files] }) === template);
  const strays = (file: TextFile) =>
    isBicepParameters(file.path) ? 0 : namesUnder(file.text, false).filter((name) => !declared.has(name)).length;
  const isNamesake = (file: TextFile) => stemOf(file.path) === stemOf(main);
  const fitting = candidates.filter((file) => candidates.length === 1 || isNamesake(file) || !strays(file));
  return best(fitting, (file) => [
    folderOf(file.path) !== folderOf(main),
    !isNamesake(file),
    strays(file),
    !isBicepParameters(file.path),
    file.path.length,
  ])?.path;
}

/** The plain path names the parameters tab, whichever file is in it. */
const apartFromParameters = (file: TextFile): TextFile =>
  file.path === DEFAULT_PARAMETERS_PATH ? { ...file, path: `./${file.path}` } : file;

/** Puts each file in its place. Bicep starts with the JSON compiled beside it, if any, until a compiler replaces that. */
export function arrange(files: readonly TextFile[], choice: Choice): Files {
  const main = files.find(({ path }) => path === choice.main) ?? { path: DEFAULT_TEMPLATE_PATH, text: '' };
  const chosen = files.find(({ path }) => path === choice.parameters);
  const parameters = chosen && !isBicepParameters(chosen.path) ? chosen : undefined;
  const place = (template: TextFile, others: TextFile[], bicep?: Files['bicep']): Files => ({
    template: apartFromParameters(template),
    parameters: parameters?.text ?? '',
    parametersSource: parameters?.path,
    files: others.filter((file) => file.path !== template.path && file !== parameters).map(apartFromParameters),
    bicep,
  });
  if (!isBicepTemplate(main.path)) return place(main, [...files]);

  const quoted = namesQuotedIn(files.filter(({ path }) => isBicep(path))).add('bicepconfig.json');
  const sources = files.filter(({ path }) => isBicep(path) || quoted.has(fileName(path)));
  const others = files.filter((file) => !sources.includes(file));
  const output = compiledPath(main.path);
  const compiled = [output, `${folderOf(main.path)}azuredeploy.json`]
    .map((wanted) => others.find(({ path, text }) => path === wanted && text.includes('"_generator"')))
    .find(Boolean);
  // A template of that name that no compiler wrote must not be lost.
  const isTaken = files.some(({ path }) => path === output);
  const template = compiled ?? { path: isTaken ? `${main.path}.json` : output, text: '' };
  return place(template, others, { entry: chosen && !parameters ? chosen.path : main.path, files: sources });
}

/** The reverse of `arrange`. */
export function filesOf({ template, parameters, parametersSource, files, bicep }: Files): [TextFile[], Choice] {
  const isCompiled = bicep !== undefined && isBicepParameters(bicep.entry);
  const others = [...(bicep?.files ?? []), ...files, ...(template.text || !bicep ? [template] : [])];
  const main = ((bicep && templateSource(bicep)) ?? template).path;
  if (isCompiled || !parameters.trim()) return [others, { main, parameters: isCompiled ? bicep.entry : undefined }];
  let path = parametersSource ?? DEFAULT_PARAMETERS_PATH;
  while (others.some((file) => file.path === path)) path = `edited.${fileName(path)}`;
  return [[...others, { path, text: parameters }], { main, parameters: path }];
}
