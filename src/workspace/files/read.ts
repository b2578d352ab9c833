import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LIMITS, type TextFile } from '../../engine/index.ts';
import { isBicep } from '../bicep/locate.ts';
import { WorkspaceError } from '../error.ts';
import { isWorkspaceFile } from '../file.ts';
import { roleOf } from '../json.ts';
import { megabytes, SHARING_LIMITS } from '../limits.ts';
import { counted, fileName, isSkippedFolder } from '../texts.ts';
import { namesQuotedIn } from './choose.ts';

/** A file that has not been read yet. A path with a slash in it was found in a folder. */
export interface PickedFile {
  path: string;
  blob: Blob;
}

export const textOf = async (blob: Blob): Promise<string> => legacyHookDecode(await blob.arrayBuffer());

export const overInputSize = (what: string): WorkspaceError =>
  new WorkspaceError('too-large', `${what} is over the limit on input size, ${megabytes(LIMITS.inputSize)} a file.`);

/** Without the folder that all of them are in. */
function relative(picked: readonly PickedFile[]): PickedFile[] {
  const top = /^[^/]*\//.exec(picked[0]?.path ?? '')?.[0] ?? '';
  const isShared = picked.every(({ path }) => path.startsWith(top));
  return picked.map(({ path, blob }) => ({ path: isShared ? path.slice(top.length) : path, blob }));
}

/**
 * Reads the templates, parameters files and Bicep among the picked files, and whatever the Bicep loads. The rest of a
 * folder, with its settings and keys, is left unread or dropped. `tooLarge` names what a folder holds over the limit.
 */
export async function readPicked(picked: readonly PickedFile[]): Promise<{ files: TextFile[]; tooLarge: string[] }> {
  const isFolder = picked.some(({ path }) => path.includes('/'));
  const all = relative(picked).filter(({ path }) => !path.split('/').slice(0, -1).some(isSkippedFolder));
  const tooLarge: string[] = [];
  let [count, size] = [0, 0];
  const read = (wanted: PickedFile[]): Promise<TextFile[]> => {
    const fitting = wanted.filter(({ path, blob }) => {
      const limit = /\.arm-playground\b/.test(path) ? SHARING_LIMITS.workspaceSize : LIMITS.inputSize;
      if (blob.size > limit && !isFolder) throw overInputSize(`${path} (${megabytes(blob.size)})`);
      if (blob.size > limit) tooLarge.push(path);
      return blob.size <= limit;
    });
    count += fitting.length;
    size = fitting.reduce((sum, { blob }) => sum + blob.size, size);
    if (count > SHARING_LIMITS.files || size > SHARING_LIMITS.workspaceSize) {
      const limits = `${counted(SHARING_LIMITS.files, 'file')} and ${megabytes(SHARING_LIMITS.workspaceSize)}`;
      const given = `${counted(count, 'file')} of ${megabytes(size)}`;
      throw new WorkspaceError('too-large', `That is ${given}, and the limits are ${limits}. Pick a smaller folder.`);
    }
    return Promise.all(fitting.map(async ({ path, blob }) => ({ path, text: await textOf(blob) })));
  };

  const isLikely = ({ path }: PickedFile) => !isFolder || /\.(?:jsonc?|template|bicep|bicepparam)$/i.test(path);
  const likely = await read(all.filter(isLikely));
  const bicep = likely.filter(({ path }) => isBicep(path));
  const loaded = namesQuotedIn(bicep);
  if (bicep.length) loaded.add('bicepconfig.json');
  const isLoaded = ({ path }: { path: string }) => loaded.has(fileName(path));
  const isWanted = ({ path, text }: TextFile) =>
    isBicep(path) || isLoaded({ path }) || isWorkspaceFile(text) || roleOf(text) !== 'other';
  // One JSON file picked by itself is opened whatever is in it: the evaluation says what is wrong.
  const isLone = !isFolder && likely.length === 1 && likely.every(({ text }) => /^\s*[{/]/.test(text));
  const assets = await read(all.filter((file) => !isLikely(file) && isLoaded(file)));
  return { files: [...(isLone ? likely : likely.filter(isWanted)), ...assets], tooLarge };
}
