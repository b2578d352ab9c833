import { DEFAULT_PARAMETERS_PATH, type TextFile } from '../../engine/index.ts';
import { isBicep, isBicepParameters, templateSource } from '../bicep/locate.ts';
import { jsonOfFile, roleOf } from '../json.ts';
import { fileName } from '../texts.ts';
import type { Mock, Workspace } from '../workspace.ts';
import { secretsInBicepParameters } from './bicepparam.ts';
import { applyCuts, offsetAfterCuts, type Cut, type Removal } from './cuts.ts';
import { secretsInParameters } from './parameters-file.ts';
import { Secrecy } from './secrecy.ts';

declare const withoutSecrets: unique symbol;

/** Only `removeSecrets` makes one, so nothing can be stored or shared without passing through it. */
export type Shareable = Workspace & { readonly [withoutSecrets]: true };

export interface SecretsRemoved {
  workspace: Shareable;
  /** Parameters that lost their value, or a part of it, because they are secure. */
  secure: string[];
  /** Parameters that lost their value because no template that can be read says that they are not secure. */
  undeclared: string[];
  /** Files that lost text which could not be read. */
  unreadable: string[];
  /** How many secret mocks were left out. */
  mocks: number;
  /** The secure strings that were taken out. Never show or store them. */
  values: string[];
  /** Pass these to the next call, so that a slip in the template does not cost the values of the other parameters. */
  plainNames: string[];
}

/** A query may hold a SAS token, and the part before the host a password. The engine matches files without either. */
export const withoutCredentials = (address: string): string =>
  /^https?:\/\//i.test(address) ? address.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//') : address;

/** A resource id has an even number of segments, so one more that starts with `list` is an action. */
export function isSecretMock({ key, secret }: Mock): boolean {
  const segments = key.replace(/\?.*/s, '').split('/').filter(Boolean);
  return secret === true || (segments.length % 2 === 1 && /^list/i.test(segments.at(-1) ?? ''));
}

/** Takes out what must never be stored or shared. Where it cannot tell whether a value is secure, it takes it out. */
export function removeSecrets(workspace: Workspace, plainNames: readonly string[] = []): SecretsRemoved {
  const { template, files, context, bicep, selection } = workspace;
  const sources = bicep?.files ?? [];
  const isJson = ({ path }: TextFile) => !isBicep(path);
  const parameterFiles = new Set(
    [template, ...files, ...sources].filter(
      (file) => isJson(file) && roleOf(file.text, jsonOfFile(file)?.root) === 'parameters',
    ),
  );
  const entry = sources.filter(({ path }) => path === bicep?.entry);
  const mainSource = bicep && templateSource(bicep);
  const main = new Secrecy([template], mainSource ? [mainSource] : sources, plainNames);
  // Any other parameters file may be for any of the templates.
  let ofAll: Secrecy | undefined;
  const all = () => (ofAll ??= new Secrecy([template, ...files], sources, plainNames));

  const found = { secure: new Set<string>(), undeclared: new Set<string>(), unreadable: new Set<string>() };
  const values: string[][] = [];
  const loaded = new Set<string>();
  const cutsByPath = new Map<string, Cut[]>();
  const cut = ({ path, text }: TextFile, secrecy: Secrecy, find: (text: string, secrecy: Secrecy) => Removal) => {
    const removal = find(text, secrecy);
    for (const name of removal.names) found[secrecy.isSecure(name) ? 'secure' : 'undeclared'].add(name);
    if (removal.unreadable) found.unreadable.add(path);
    values.push(removal.values);
    removal.loaded?.forEach((one) => loaded.add(fileName(one)));
    cutsByPath.set(path, removal.cuts);
    return applyCuts(text, removal.cuts);
  };
  const clean = (file: TextFile): TextFile => {
    const path = withoutCredentials(file.path);
    if (isBicepParameters(path))
      return { path, text: cut(file, entry.includes(file) ? main : all(), secretsInBicepParameters) };
    return { path, text: parameterFiles.has(file) ? cut(file, all(), secretsInParameters) : file.text };
  };

  const result: Workspace = {
    ...workspace,
    template: clean(template),
    files: files.map(clean),
    parameters: cut({ path: DEFAULT_PARAMETERS_PATH, text: workspace.parameters }, main, secretsInParameters),
    context: context.templateUri ? { ...context, templateUri: withoutCredentials(context.templateUri) } : context,
    mocks: workspace.mocks.filter((mock) => !isSecretMock(mock)),
  };
  if (workspace.parametersSource) result.parametersSource = withoutCredentials(workspace.parametersSource);
  if (bicep) result.bicep = { ...bicep, files: sources.map(clean) };
  // A secure value may be a whole file: `param key = loadTextContent('key.pem')`.
  const isNoSecret = (file: TextFile) => !loaded.has(fileName(file.path));
  result.files = result.files.filter(isNoSecret);
  if (result.bicep) result.bicep.files = result.bicep.files.filter(isNoSecret);
  if (selection) {
    const offset = offsetAfterCuts(selection.offset, cutsByPath.get(selection.file) ?? []);
    result.selection = { ...selection, file: withoutCredentials(selection.file), offset };
  }
  const supplied = [workspace.parameters, ...entry.map(({ text }) => text)].join().toLowerCase();
  return {
    workspace: result as Shareable,
    secure: [...found.secure],
    undeclared: [...found.undeclared],
    unreadable: [...found.unreadable],
    mocks: workspace.mocks.length - result.mocks.length,
    values: values.flat(),
    plainNames: main.plainNames((name) => supplied.includes(name)),
  };
}
