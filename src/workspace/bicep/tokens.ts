import type { Range } from '../../engine/index.ts';

/** A word, a whole string, one sign, or a pair of brackets with the tokens between them. */
export interface Token extends Range {
  kind: 'word' | 'string' | 'sign' | '{' | '[' | '(';
  /** For a string, what stands between its quotes. */
  text: string;
  /** First in its brackets, on its line or after a comma. */
  leads: boolean;
  inner: Token[];
}

const NEXT = /\/\/.*|\/\*[^]*?(?:\*\/|$)|\$*'''[^]*?(?:'{3,}|$)|\w+|\S|\n/g;
const STRING_STOP = /\\.|\$\{|['\n]/g;
const OPENERS = ['{', '[', '('];
const CLOSERS = ['}', ']', ')'];

/** Reads Bicep just far enough to find declarations and properties. Any text is accepted. */
export function readTokens(source: string): Token[] {
  const root: Token = { kind: '{', text: '', start: 0, end: source.length, leads: true, inner: [] };
  const open = [root];
  let leads = true;
  let at = 0;

  /** A string stays open while the code of a `${…}` inside it is read. */
  function continueString(string: Token): void {
    STRING_STOP.lastIndex = at;
    let stop = STRING_STOP.exec(source);
    while (stop?.[0].startsWith('\\')) stop = STRING_STOP.exec(source);
    at = stop ? stop.index + stop[0].length : source.length;
    if (stop?.[0] === '${') return;
    string.end = at;
    string.text = source.slice(string.start + 1, at - 1);
    open.pop();
  }

  for (;;) {
    NEXT.lastIndex = at;
    const match = NEXT.exec(source);
    if (!match) return root.inner;
    const [text] = match;
    const parent = open.at(-1) ?? root;
    at = match.index + text.length;

    if (text === '\n' || text === ',') leads = true;
    else if (text.startsWith('//') || text.startsWith('/*')) continue;
    else if (CLOSERS.includes(text)) {
      leads = false;
      if (parent.kind === 'string') continueString(parent);
      else if (parent !== root) {
        parent.end = at;
        open.pop();
      }
    } else {
      const token: Token = { kind: kindOf(text), text, start: match.index, end: at, leads, inner: [] };
      parent.inner.push(token);
      leads = OPENERS.includes(text);
      if (leads || text === "'") open.push(token);
      if (text === "'") continueString(token);
    }
  }
}

function kindOf(text: string): Token['kind'] {
  if (OPENERS.includes(text)) return text as Token['kind'];
  return text.includes("'") ? 'string' : /^\w/.test(text) ? 'word' : 'sign';
}
