import { parameterEntries, readJson, type JsonMember, type JsonNode, type Range } from '../../engine/index.ts';
import { tryReadJson } from '../../workspace/json.ts';

const NEW_FILE = `{
  "$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#",
  "contentVersion": "1.0.0.0",
  "parameters": {}
}
`;

/** Strings and comments are matched so that what is inside them is passed over. */
const STRING_OR_COMMENT = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|//.*|/\*[^]*?\*/`;

const splice = (text: string, { start, end }: Range, added = '') => text.slice(0, start) + added + text.slice(end);
const insert = (text: string, at: number, added: string) => splice(text, { start: at, end: at }, added);
const lineStart = (text: string, offset: number) => text.lastIndexOf('\n', offset - 1) + 1;
const marginAt = (text: string, offset: number) => /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))![0];
const lineBreakOf = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n');

/** Changes each line break outside strings and comments, with the margin after it. */
const mapBreaks = (json: string, change: (margin: string) => string) =>
  json.replace(new RegExp(String.raw`${STRING_OR_COMMENT}|\r?\n([ \t]*)`, 'g'), (whole, margin?: string) =>
    margin === undefined ? whole : change(margin),
  );

const indented = (json: string, text: string, margin: string) =>
  mapBreaks(json, (own) => lineBreakOf(text) + margin + own);

/** A value as it is written, less the indentation of its place in the file. */
export function sourceOf({ document, start, source }: JsonNode): string {
  const { length } = marginAt(document.text, start);
  return mapBreaks(source, (margin) => `\n${margin.slice(length)}`);
}

/** The offset of the comma that follows a value, past any comments. */
function commaAfter({ document, end }: JsonNode): number | undefined {
  const gap = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/.exec(document.text.slice(end))![0].length;
  return document.text[end + gap] === ',' ? end + gap : undefined;
}

function withMember(object: JsonNode, name: string, json: string): string {
  const { text } = object.document;
  const last = object.members.at(-1);
  const member = `${JSON.stringify(name)}: ${json}`;
  const outer = marginAt(text, object.start);
  const end = object.start + object.source.slice(0, -1).trimEnd().length;
  const isOnOneLine = last && !object.source.includes('\n');
  const ownsLine = last && lineStart(text, last.key.start) > object.start;
  const margin = ownsLine ? marginAt(text, last.key.start) : `${outer}  `;
  const closer = isOnOneLine || text.slice(end, object.end).includes('\n') ? '' : lineBreakOf(text) + outer;
  const added = insert(text, end, isOnOneLine ? ` ${member}` : indented(`\n${member}`, text, margin) + closer);
  return last && commaAfter(last.value) === undefined ? insert(added, last.value.end, ',') : added;
}

function withoutMember(object: JsonNode, member: JsonMember): string {
  const own = commaAfter(member.value);
  const previous = object.members[object.members.indexOf(member) - 1];
  const earlier = own === undefined && previous ? commaAfter(previous.value) : undefined;
  const withoutComma = (text: string, at?: number) => (at ? splice(text, { start: at, end: at + 1 }) : text);
  const text = withoutComma(object.document.text, own);
  const { end } = member.value;
  // Its line goes with it, unless something follows that would then join a comment on the line above.
  const before = text.slice(0, member.key.start);
  const endsLine = /^[ \t]*\r?\n/.test(text.slice(end));
  const start = endsLine ? before.trimEnd().length : before.length;
  return withoutComma(splice(text, { start, end }), earlier);
}

/** A parameters file, and the smallest changes to its text that give or take away a value. */
export class ParametersFile {
  readonly #entries: JsonNode;
  readonly #names: readonly string[];
  readonly #lacksWrapper: boolean;

  /** Nothing for a text that is not a parameters file. `names` are the template's parameters. */
  static read(text: string, names: readonly string[]): ParametersFile | undefined {
    const root = tryReadJson(/\S/.test(text) ? text : NEW_FILE)?.root;
    if (root?.kind !== 'object' || (root.get('resources') && root.get('$schema'))) return undefined;
    const file = new ParametersFile(root, names);
    return file.#entries.kind === 'object' ? file : undefined;
  }

  private constructor(root: JsonNode, names: readonly string[]) {
    const hasHeader = Boolean(root.get('$schema') ?? root.get('contentVersion'));
    this.#entries = parameterEntries(root, names);
    this.#names = names;
    this.#lacksWrapper = hasHeader && root.members.every(({ name }) => /^(\$schema|contentVersion)$/i.test(name));
  }

  entry(name: string): JsonMember | undefined {
    return this.#entries.member(name);
  }

  /** The text with this JSON as the parameter's value. */
  with(name: string, json: string): string {
    const { text } = this.#entries.document;
    const entry = this.entry(name)?.value;
    const value = entry?.get('value');
    if (value) return splice(text, value, indented(json, text, marginAt(text, value.start)));
    if (entry?.kind === 'object') return withMember(entry, 'value', json);
    if (entry) return splice(text, entry, `{ "value": ${json} }`);
    if (this.#lacksWrapper) return this.#after(withMember(this.#entries, 'parameters', '{}')).with(name, json);
    return withMember(this.#entries, name, `{ "value": ${json} }`);
  }

  /** The text with no entry for the parameter. */
  without(name: string): string {
    const entry = this.entry(name);
    return entry ? this.#after(withoutMember(this.#entries, entry)).without(name) : this.#entries.document.text;
  }

  #after(text: string): ParametersFile {
    return new ParametersFile(readJson(text).root, this.#names);
  }
}
