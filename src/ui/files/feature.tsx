import { FileCog, FolderOpen, FolderTree } from 'lucide-react';
import { lazy } from 'react';
import type { Feature } from '../feature.ts';
import './files.css';
import { LinkActions } from './LinkActions.tsx';
import { listenForFiles, pickFiles } from './pick.ts';
import { showFilesDialog, useFiles } from './state.ts';

const FilesDialog = lazy(() => import('./FilesDialog.tsx'));
const FetchDialog = lazy(() => import('./FetchDialog.tsx'));

function Overlays() {
  const { isChoosing, isDragging, toFetch } = useFiles();
  return (
    <>
      {isDragging && <div className="drop-target">Drop templates, a folder or a workspace file</div>}
      {toFetch ? <FetchDialog need={toFetch} /> : isChoosing && <FilesDialog />}
    </>
  );
}

export default {
  order: 15,
  start: listenForFiles,
  useMenuItems: () => [
    { id: 'open', label: 'Open files…', icon: FolderOpen, onAction: () => pickFiles('open') },
    { id: 'open-folder', label: 'Open folder…', icon: FolderTree, onAction: () => pickFiles('open', 'folder') },
    { id: 'files', label: 'Main and linked files…', icon: FileCog, onAction: showFilesDialog },
  ],
  NeedActions: LinkActions,
  Overlays,
} satisfies Feature;
