import type { Range } from '../../engine/index.ts';
import { commentMayHoldSecret, type Removal } from './cuts.ts';
import type { Secrecy } from './secrecy.ts';

/** It compiles for any type, and the engine reads it as unknown. */
const REMOVED_EXPRESSION = "externalInput('secret.removed')";

const HEAD = /^(param|var)\s+(\w+)[^=\n]*=[ \t]*/;
const HARMLESS = /^(?:using|extends|import|extension|type|@)/;
/** These name a secret and do not hold it. */
const LOOKUP = /^(?:(?:az\.)?getSecret\([^()]*\)|(?:sys\.)?(?:readEnvironmentVariable|externalInput)\('[^']*'\))$/;
const COMMENT = /\/\/.*(?:\s*\/\/.*)*|\/\*[^]*?(?:\*\/|$)/y;
const LONG_STRING = /'''[^]*?(?:'{3,}|$)/y;
const NEXT_STATEMENT = /[ \t]*(?:param|var)[ \t]+\w+[ \t]*=/y;
const CONTINUATION = /\s{0,200}[?:]/y;

interface Statement extends Range {
  /** Its brackets and quotes all close. */
  isClosed: boolean;
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** Just enough of Bicep's syntax to tell where statements and comments are. */
function outline(text: string): { statements: Statement[]; comments: Range[] } {
  const statements: Statement[] = [];
  const comments: Range[] = [];
  let open: string[] = [];
  let current: Statement | undefined;
  for (let at = 0; at < text.length;) {
    const character = text.charAt(at);
    const inString = open.at(-1) === "'";
    const comment = inString || character !== '/' ? undefined : matchAt(COMMENT, text, at);
    if (comment) {
      comments.push({ start: at, end: (at += comment.length) });
    } else if (/\s/.test(character)) {
      at++;
      if (character !== '\n' || !current) continue;
      if (open.length ? matchAt(NEXT_STATEMENT, text, at) : !matchAt(CONTINUATION, text, at)) {
        current = undefined;
        open = [];
      }
    } else {
      if (!current) statements.push((current = { start: at, end: at, isClosed: true }));
      const longString = inString ? undefined : matchAt(LONG_STRING, text, at);
      if (longString) {
        at += longString.length - 1;
        if (at === text.length - 1 && !longString.endsWith("'''")) open.push("'");
      } else if (inString) {
        if (character === '\\') at++;
        else if (character === "'") open.pop();
        else if (text.startsWith('${', at)) open.push(text.charAt(++at));
      } else if ("'{[(".includes(character)) open.push(character);
      else if ('}])'.includes(character)) open.pop();
      current.end = Math.min(++at, text.length);
      current.isClosed = !open.length;
    }
  }
  return { statements, comments };
}

/** What to take out of a .bicepparam file. A parameter with a secure part loses its whole value. */
export function secretsInBicepParameters(text: string, secrecy: Secrecy): Removal {
  const { statements, comments } = outline(text);
  const parsed = statements.map((statement) => {
    const [head = '', kind, name = ''] = HEAD.exec(text.slice(statement.start, statement.end)) ?? [];
    const start = statement.start + head.length;
    return { ...statement, start, kind, name, expression: text.slice(start, statement.end) };
  });
  type Parsed = (typeof parsed)[number];
  const parameters = parsed.filter(({ kind }) => kind === 'param');
  const secure = new Set(parameters.filter(({ name }) => !secrecy.isPlain(name)));
  const removal: Removal = { cuts: [], names: [], values: [] };
  if (!secure.size && !secrecy.hasSecure) return removal;

  const variables = new Map(parsed.filter(({ kind }) => kind === 'var').map((one) => [one.name, one]));
  const withVariablesUsed = (users: Iterable<Parsed>) => {
    const reached = new Set(users);
    for (const { expression } of reached)
      for (const [word] of expression.matchAll(/\w+/g)) {
        const variable = variables.get(word);
        if (variable) reached.add(variable);
      }
    return reached;
  };
  const secret = withVariablesUsed([...secure].filter(({ expression }) => !LOOKUP.test(expression)));
  const needed = withVariablesUsed(parameters);

  const cutEnds = new Set<number>();
  for (const statement of parsed) {
    const { kind, name, expression, start, end, isClosed } = statement;
    const isSafe = kind ? needed.has(statement) && !secret.has(statement) : HARMLESS.test(expression);
    if ((isSafe && isClosed) || LOOKUP.test(expression) || /^(?:''|null|true|false)?$/.test(expression)) continue;
    removal.cuts.push({ start, end, text: kind ? REMOVED_EXPRESSION : '// line removed' });
    cutEnds.add(end);
    if (!kind || !isClosed) removal.unreadable = true;
    if (kind === 'param') removal.names.push(name);
    if (!secret.has(statement)) continue;
    for (const [, value = ''] of expression.matchAll(/'([^'\n]+)'/g)) removal.values.push(value);
    for (const [, path = ''] of expression.matchAll(/\bload\w+\(\s*'([^'\n]+)'/g)) (removal.loaded ??= []).push(path);
  }
  const values = removal.values.slice(0, 512);
  for (const { start, end } of comments) {
    let before = start;
    while (text[before - 1] === ' ' || text[before - 1] === '\t') before--;
    if (cutEnds.has(before) || commentMayHoldSecret(text.slice(start, end), values, (name) => secrecy.isSecure(name)))
      removal.cuts.push({ start, end, text: '/* comment removed */' });
  }
  return removal;
}
