import { create } from 'zustand';
import type { Need } from '../../engine/index.ts';

interface FilesState {
  isChoosing: boolean;
  isDragging: boolean;
  /** The linked template that the user is asked about fetching. */
  toFetch?: Need;
}

export const useFiles = create<FilesState>(() => ({ isChoosing: false, isDragging: false }));

export const showFilesDialog = () => useFiles.setState({ isChoosing: true });

export const isMissingLink = ({ request, status }: Need): boolean =>
  request.kind === 'linkedTemplate' && status !== 'answered';
