import { create } from 'zustand';

interface ShareDialogState {
  isOpen: boolean;
  /** What the user came for. */
  aim: 'link' | 'file';
  /** What a second Ctrl+S does. */
  mainAction?: () => void;
}

export const useShareDialog = create<ShareDialogState>(() => ({ isOpen: false, aim: 'link' }));

export const showShareDialog = (aim: ShareDialogState['aim'] = 'link') =>
  useShareDialog.setState({ isOpen: true, aim });

export const closeShareDialog = () => useShareDialog.setState({ isOpen: false, mainAction: undefined });
