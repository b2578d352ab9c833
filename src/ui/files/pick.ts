import type { PickedFile } from '../../workspace/files/read.ts';
import { toast } from '../components/index.ts';
import type { Intent } from './open.ts';
import { useFiles } from './state.ts';
import { filesIn } from './walk.ts';

function take(source: PickedFile[] | Promise<PickedFile[]>, intent: Intent): void {
  Promise.all([import('./open.ts'), source])
    .then(([{ takeFiles }, files]) => takeFiles(files, intent))
    .catch((error: Error) => toast(`Nothing was opened. ${error.message}`, 'error'));
}

const picked = (files: Iterable<File>): PickedFile[] =>
  Array.from(files, (blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));

/** Shows the browser's file picker. */
export function pickFiles(intent: Intent, what: 'files' | 'folder' = 'files'): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: what === 'folder',
  });
  input.onchange = () => take(picked(input.files ?? []), intent);
  input.click();
}

/** The event is stopped before the editor sees it, which would insert the file's name. */
function claim(event: Event, transfer: DataTransfer | null): transfer is DataTransfer {
  if (!transfer?.types.includes('Files')) return false;
  event.preventDefault();
  event.stopPropagation();
  return true;
}

function takeTransfer({ items, files }: DataTransfer): void {
  // Entries are the only way into a folder, and can be had only while the event lasts.
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  take(entries.some(({ isDirectory }) => isDirectory) ? filesIn(entries) : picked(files), 'either');
}

export function listenForFiles(): void {
  const on = <Name extends keyof WindowEventMap>(name: Name, listener: (event: WindowEventMap[Name]) => unknown) =>
    addEventListener(name, listener, { capture: true });
  on('dragover', (event) => claim(event, event.dataTransfer) && useFiles.setState({ isDragging: true }));
  on('dragleave', (event) => !event.relatedTarget && useFiles.setState({ isDragging: false }));
  on('drop', (event) => {
    useFiles.setState({ isDragging: false });
    if (claim(event, event.dataTransfer)) takeTransfer(event.dataTransfer);
  });
  on('paste', (event) => {
    // Text copied from a document comes with a picture of itself.
    const isPicture = Array.from(event.clipboardData?.files ?? []).every(({ type }) => type.startsWith('image/'));
    if (!isPicture && claim(event, event.clipboardData)) takeTransfer(event.clipboardData);
  });
}
