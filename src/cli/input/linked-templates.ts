import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { evaluate, type Evaluation, type Fact, type Need, type TextFile } from '../../engine/index.ts';
import { Failure, fileFailure } from '../failure.ts';
import { isInside } from './paths.ts';
import { inputOf, type Project } from './project.ts';
import { readText } from './read-text.ts';
import { isUnderRoot, outsideRoot } from './root.ts';

const MOST_FILES = 500;

interface Link {
  /** The name that answers the need. */
  name: string;
  path: string;
}

export interface Evaluated {
  /** With the linked templates that were read. */
  project: Project;
  evaluation: Evaluation;
  /** A sentence for each linked template that was not read. */
  refusals: string[];
}

/** An address counts as a file only where it lies beside or under the one that the template is deployed from. */
function linkOf({ request, status, holdsSecret }: Need, { folder, workspace }: Project): Link[] {
  if (request.kind !== 'linkedTemplate' || status === 'answered' || holdsSecret) return [];
  if (request.path) return [{ name: request.path, path: resolve(folder, request.path) }];
  const { templateUri } = workspace.context;
  if (!templateUri || !request.url || !URL.canParse(request.url) || !URL.canParse('.', templateUri)) return [];
  const [base, address] = [new URL('.', templateUri).href, new URL(request.url).href.replace(/[?#].*/s, '')];
  if (!address.startsWith(base)) return [];
  const way = address.slice(base.length).replaceAll('%20', ' ');
  return [{ name: request.url, path: resolve(folder, dirname(workspace.template.path), way) }];
}

/** A template chooses the path, and what is read may end up in a link or a log: hence only templates, under the root. */
async function readLinked({ name, path }: Link, root: string): Promise<TextFile> {
  const refuse = (reason: string) => new Failure(`The linked template ${name} was not read: ${reason}.`);
  if (!isUnderRoot(root, path)) throw refuse(outsideRoot(root));
  const text = statSync(path).isFile() ? await readText(path) : '';
  if (!/["']resources["']\s*:/i.test(text)) throw refuse('it is not an ARM template');
  return { path: name, text };
}

/** Evaluates, reads the linked templates that were asked for, and goes on until no new one is. */
export async function evaluateProject(
  start: Project,
  { facts = [], revealSecrets = false }: { facts?: readonly Fact[]; revealSecrets?: boolean } = {},
): Promise<Evaluated> {
  let project = start;
  const tried = new Set<string>();
  const refusals: string[] = [];
  for (;;) {
    const evaluation = evaluate({ ...inputOf(project, facts), revealSecrets });
    const links = evaluation.needs().flatMap((need) => linkOf(need, project));
    const files = [...project.workspace.files];
    const sources = [...project.sources];
    for (const link of links) {
      if (tried.has(link.name)) continue;
      if (tried.add(link.name).size > MOST_FILES) {
        refusals.push(`Linked templates past the limit of ${MOST_FILES} files were not read.`);
        break;
      }
      // Also when it is missing, so that `open` notices it appear.
      if (isInside(project.root, link.path)) sources.push(link.path);
      await readLinked(link, project.root).then(
        (file) => files.push(file),
        (error) => refusals.push(fileFailure('read', `the linked template ${link.name}`, error).message),
      );
    }
    const readMore = files.length > project.workspace.files.length;
    project = { ...project, sources, workspace: { ...project.workspace, files } };
    if (!readMore) return { project, evaluation, refusals };
  }
}
