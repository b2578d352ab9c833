import { dirname, isAbsolute, relative, sep } from 'node:path';

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The name of a file in a workspace: relative, with forward slashes. */
export const nameIn = (folder: string, path: string): string => relative(folder, path).split(sep).join('/');

/** The deepest folder that holds all of these absolute paths. */
export function commonFolder(first: string, others: readonly string[]): string {
  let folder = dirname(first);
  for (const path of others) while (!isInside(folder, path) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}
