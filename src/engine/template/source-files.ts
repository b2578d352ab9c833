import type { Fault } from '../diagnostics/fault.ts';
import { readJson, type JsonNode } from '../json/node.ts';
import { JsonSyntaxError } from '../json/scan.ts';
import type { Run } from './run.ts';

const FENCE = /^[ \t]*(?:```|~~~)/m;
const CURLY_QUOTE = /[“”„‘’]/;
const BICEP =
  /^[ \t\uFEFF]*(?:targetScope[ \t]*=|(?:param|output)[ \t]+\w+[ \t]+\S|(?:var|type|metadata)[ \t]+\w+[ \t]*=|(?:resource|module)[ \t]+\w+[ \t]+'|using[ \t]+(?:'|none)|func[ \t]+\w+\()/m;
/** The likely cause of a file that is not JSON shows in its first pages. */
const EXAMINED = 20_000;

/** A string may run over line ends, so a curly quote in place of its closing one is noticed only at the next quote. */
function curlyQuoteNear(text: string, offset: number): number | undefined {
  const lineStart = (from: number) => (from <= 0 ? 0 : text.lastIndexOf('\n', from - 1) + 1);
  const from = Math.max(lineStart(lineStart(offset) - 1), offset - 400);
  if (CURLY_QUOTE.test(text.charAt(offset))) return offset;
  const found = /[“”„](?=[ \t]*(?:[:,}\]]|\r?\n))/.exec(
    text.slice(from, offset + 400).replace(/"[^"\n]*"(?=\s*[:,}\]])/g, (whole) => ' '.repeat(whole.length)),
  );
  return found ? from + found.index : undefined;
}

function explain(text: string, error: JsonSyntaxError): [Fault, number, number] {
  const head = text.slice(0, EXAMINED);
  const startsAsJson = /^\s*\{/.test(head);
  if (head.includes('\0') || head.startsWith('\uFFFD') || head.startsWith('ï»¿')) {
    return [
      { code: 'text-encoding', message: 'This text was read in the wrong encoding; it may be UTF-16 read as UTF-8.' },
      0,
      1,
    ];
  }
  const fence = FENCE.exec(head);
  if (fence && !startsAsJson) {
    const message = 'This is Markdown: the JSON is still inside its code fence.';
    return [{ code: 'markdown-fence', message }, fence.index, fence.index + fence[0].length];
  }
  const bicep = BICEP.exec(head);
  if (bicep && !startsAsJson) {
    return [
      { code: 'bicep-source', message: 'This is Bicep source, not ARM JSON.' },
      bicep.index,
      bicep.index + bicep[0].length,
    ];
  }
  const curly = curlyQuoteNear(text, error.start);
  if (curly !== undefined) {
    return [
      { code: 'curly-quotes', message: `${text.charAt(curly)} is a curly quote; JSON needs straight ones.` },
      curly,
      curly + 1,
    ];
  }
  return [{ code: 'json-syntax', message: error.message }, error.start, Math.min(error.end, text.length)];
}

function read(run: Run, file: string, text: string): JsonNode | undefined {
  try {
    const { root, rest } = readJson(text, file);
    if (root.kind !== 'object')
      throw new JsonSyntaxError('The file must hold one JSON object, in { and }.', root.start);
    if (rest < text.length) {
      const message = 'The JSON has ended before this text, which is ignored.';
      run.diagnostics.add({ code: 'trailing-text', message }, { file, start: rest, end: rest + 1 });
    }
    return root;
  } catch (thrown) {
    if (!(thrown instanceof JsonSyntaxError)) throw thrown;
    const [fault, start, end] = explain(text, thrown);
    run.diagnostics.add(fault, { file, start, end });
    return undefined;
  }
}

/** A file's outermost object, read once. What keeps it from being read is reported, with its likely cause. */
export function readSourceFile(run: Run, file: string, text: string): JsonNode | undefined {
  if (!run.files.has(file)) {
    run.texts.set(file, text);
    run.files.set(file, read(run, file, text));
  }
  return run.files.get(file);
}

export const isBlank = (text: string): boolean => !/\S/.test(text);

const isEntry = (node: JsonNode): boolean => !node.get('type') && Boolean(node.get('value') ?? node.get('reference'));

export function isParametersFile(root: JsonNode): boolean {
  if (root.get('resources')) return false;
  if (/deploymentParameters/i.test(root.get('$schema')?.string ?? '')) return true;
  const { members } = root.get('parameters') ?? root;
  return members.length > 0 && members.every(({ value }) => isEntry(value));
}
