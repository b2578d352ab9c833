import { readTokens, type Token } from './tokens.ts';

export interface Declaration {
  keyword: string;
  /** A nested resource is `parent::child`, as the compiler names it. */
  name: string;
  nameToken: Token;
  /** A module's path or a resource's type. */
  target?: string;
  /** What follows the `=`, when that is an object, an array or a loop. */
  body?: Token;
  existing: boolean;
  /** How many resources are around it. */
  depth: number;
}

export interface Import {
  path: string;
  /** The exported name of each local name. Empty for `import *`. */
  names: Map<string, string>;
}

export interface Outline {
  declarations: Declaration[];
  imports: Import[];
  /** The path after `using`, in a parameters file. */
  using?: string;
}

const KEYWORDS = ['param', 'var', 'resource', 'module', 'output', 'func', 'type'];
const DEEPEST_NESTING = 16;

/** Registry modules and template specs have a scheme, such as `br:` or `ts/alias:`. */
export const isLocalReference = (reference: string) => !reference.includes(':');

const isWord = (token: Token | undefined, text: string) => token?.kind === 'word' && token.text === text;

/** Cuts tokens into runs, each beginning with a token that `begins` accepts. */
function runsOf(tokens: Token[], begins: (token: Token, next?: Token) => boolean): Token[][] {
  const runs: Token[][] = [];
  tokens.forEach((token, at) => {
    if (token.leads && begins(token, tokens[at + 1])) runs.push([]);
    runs.at(-1)?.push(token);
  });
  return runs;
}

/** The object that a loop repeats; any other token stands for itself. */
const repeated = (token: Token) =>
  token.kind === '[' && isWord(token.inner[0], 'for') ? token.inner.findLast(({ kind }) => kind === '{') : token;

function declarationsIn(tokens: Token[], parent?: Declaration): Declaration[] {
  const begins = (token: Token, next?: Token) => KEYWORDS.includes(token.text) && next?.kind === 'word' && !next.leads;
  return runsOf(tokens, begins).flatMap((run) => {
    const [{ text: keyword }, nameToken, third, fourth] = run as [Token, Token, ...Token[]];
    const value = run.slice(run.findIndex(({ text }) => text === '=') + 1);
    const body = isWord(value[0], 'if') ? value[2] : value[0];
    const declaration: Declaration = {
      keyword,
      name: parent ? `${parent.name}::${nameToken.text}` : nameToken.text,
      nameToken,
      target: third?.kind === 'string' ? third.text : undefined,
      body: body && repeated(body),
      existing: isWord(fourth, 'existing'),
      depth: parent ? parent.depth + 1 : 0,
    };
    const nests = keyword === 'resource' && declaration.depth < DEEPEST_NESTING;
    return [declaration, ...(nests ? declarationsIn(declaration.body?.inner ?? [], declaration) : [])];
  });
}

function importOf(run: Token[]): Import {
  const names = runsOf(run[1]?.inner ?? [], () => true).map(([exported, , local = exported]): [string, string] => [
    local?.text ?? '',
    exported?.text ?? '',
  ]);
  return { path: run.find(({ kind }) => kind === 'string')?.text ?? '', names: new Map(names) };
}

export function outlineOf(source: string): Outline {
  const tokens = readTokens(source);
  const lines = runsOf(tokens, () => true);
  const using = lines.find(([first]) => isWord(first, 'using'))?.[1];
  return {
    declarations: declarationsIn(tokens),
    imports: lines.filter(([first]) => isWord(first, 'import')).map(importOf),
    using: using?.kind === 'string' ? using.text : undefined,
  };
}

/** The key of the deepest property that a path of keys and indexes reaches inside a body. */
export function deepestKey(body: Token | undefined, path: readonly (string | number)[]): Token | undefined {
  let reached: Token | undefined;
  let value = body;
  for (const step of path) {
    const entries = runsOf(value?.inner ?? [], () => true);
    if (value?.kind === '[' && typeof step === 'number') value = entries[step]?.[0];
    else if (value?.kind === '{') {
      const entry = entries.find(([key, colon]) => key?.text === step && colon?.text === ':');
      reached = entry?.[0] ?? reached;
      value = entry?.[2] && repeated(entry[2]);
    } else break;
  }
  return reached;
}
