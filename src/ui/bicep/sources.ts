import type { Diagnostic } from '../../engine/index.ts';
import { outlineOfFile, siblingPath } from '../../workspace/bicep/locate.ts';
import { isLocalReference, outlineOf } from '../../workspace/bicep/outline.ts';
import type { BicepSources } from '../../workspace/bicep/protocol.ts';
import { toast } from '../components/index.ts';
import { modelOfFile, rangeIn } from '../editor/models.ts';
import { editWorkspace, getWorkspace, showTab, useEvaluation, useWorkspace } from '../state/index.ts';
import { isServedLocally, showBicep } from './state.ts';

export const isBicepAsTemplate = ({ code, file }: Diagnostic): boolean =>
  code === 'bicep-source' && file === getWorkspace().template.path;

/** Moves Bicep that was put in the template's editor to a tab of its own, with the caret. */
function adoptTemplateText(): void {
  const { template, selection } = getWorkspace();
  const model = modelOfFile(template.path);
  const offset = selection?.file === template.path ? selection.offset : 0;
  const caret = model && rangeIn(model, { start: offset, end: offset });
  const entry = outlineOf(template.text).using ? 'main.bicepparam' : 'main.bicep';
  editWorkspace({
    bicep: { entry, files: [{ path: entry, text: template.text }] },
    template: { ...template, text: '' },
    selection: undefined,
  });
  showBicep(entry, caret);
}

/** Keeps the compiled JSON, or `text` in its place, as an ordinary template. */
export function leaveBicep(text = getWorkspace().template.text): void {
  const { bicep, template } = getWorkspace();
  const { generation } = useWorkspace.getState();
  editWorkspace({ bicep: undefined, template: { ...template, text } });
  showTab('input', 'template');
  toast('The Bicep was removed, and the JSON can be edited.', 'info', {
    label: 'Undo',
    onAction() {
      // In another workspace, a link's Bicep would pass for the user's own.
      if (useWorkspace.getState().generation !== generation) return;
      editWorkspace({ bicep, template });
      showBicep();
    },
  });
}

export function setSourceText(path: string, text: string): void {
  const { bicep } = getWorkspace();
  if (!bicep) return;
  editWorkspace({
    bicep: { ...bicep, files: bicep.files.map((file) => (file.path === path ? { path, text } : file)) },
  });
}

/** The files that modules, imports and `using` name, and that are not there. */
export function missingFiles({ files }: BicepSources): string[] {
  const named = files.flatMap((file) => {
    const { declarations, imports, using } = outlineOfFile(file);
    const modules = declarations.filter(({ keyword }) => keyword === 'module').map(({ target }) => target);
    return [using, ...modules, ...imports.map(({ path }) => path)].flatMap((reference) =>
      reference && isLocalReference(reference) ? siblingPath(file.path, reference) : [],
    );
  });
  return [...new Set(named)].filter((path) => !files.some((file) => file.path === path));
}

/** Adds an empty file to paste into. For one above the workspace's folder, the others move down to make room. */
export function addFile(path: string): void {
  const { bicep } = getWorkspace();
  if (!bicep) return;
  const above = /^(\.\.\/)*/.exec(path)?.[0] ?? '';
  const down = above.replaceAll('..', 'main');
  const added = { path: path.slice(above.length), text: '' };
  const files = bicep.files.map((file) => (down ? { ...file, path: down + file.path } : file));
  editWorkspace({ bicep: { entry: down + bicep.entry, files: [...files, added] } });
  showBicep(added.path, { startLineNumber: 1, startColumn: 1, endLineNumber: 1, endColumn: 1 });
}

export function startAdopting(): void {
  if (!isServedLocally()) return;
  useEvaluation.subscribe(({ diagnostics, pending }, before) => {
    const isFresh = !pending && diagnostics !== before.diagnostics;
    if (isFresh && !getWorkspace().bicep && diagnostics.some(isBicepAsTemplate)) adoptTemplateText();
  });
}
