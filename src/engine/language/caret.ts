import type { Range } from '../api/location.ts';

export interface Token extends Range {
  text: string;
}

/** A bracket that is still open at the caret. */
export interface Opening {
  /** The function's name in lower case; empty for a square bracket. */
  name: string;
  /** Where each argument so far starts. */
  starts: number[];
  /** The arguments so far that are text in quotes. */
  literals: Token[];
}

/** Text in quotes, closed or not; a property with its dot; a word with its namespace; any other character. */
const TOKEN = /(?:'[^']*'?)+|\.[\p{L}\p{Nd}_$]*|[\p{L}\p{Nd}_$]+(?:\.[\p{L}\p{Nd}_$]*)?|\S/gu;

/** The word at an index of an expression, and the brackets around it, innermost first. Any text can be read. */
export function readUpTo(expression: string, index: number): { word?: Token; around: Opening[] } {
  const around: Opening[] = [];
  let previous = '';
  for (const { 0: text, index: start } of expression.matchAll(TOKEN)) {
    const token = { text, start, end: start + text.length };
    if (start <= index && index <= token.end && /^[^,()[\]]/.test(text)) {
      // Just before a dot, the caret is still on what comes first.
      if (index > start || text[0] !== '.') return { word: token, around: around.reverse() };
    }
    if (start >= index) break;
    if (text === '(' || text === '[')
      around.push({ name: text === '(' ? previous.toLowerCase() : '', starts: [token.end], literals: [] });
    else if (text === ')' || text === ']') around.pop();
    else if (text === ',') around.at(-1)?.starts.push(token.end);
    else if (text[0] === "'") around.at(-1)?.literals.push(token);
    previous = text;
  }
  return { around: around.reverse() };
}

export const unquoted = (literal: string): string => literal.replace(/^'|'$/g, '').replaceAll("''", "'");
