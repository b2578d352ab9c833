import { Download, Share2 } from 'lucide-react';
import { lazy } from 'react';
import { Button } from '../components/index.ts';
import type { Feature } from '../feature.ts';
import { followAddress, LinkFailure, restoreLink } from './address.tsx';
import { showShareDialog, useShareDialog } from './state.ts';

const ShareDialog = lazy(() => import('./ShareDialog.tsx'));

function listenForSave(): void {
  const onKey = (event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || !/^s$/i.test(event.key)) return;
    event.preventDefault();
    if (event.repeat) return;
    const { isOpen, mainAction } = useShareDialog.getState();
    if (isOpen) mainAction?.();
    else showShareDialog();
  };
  addEventListener('keydown', onKey, { capture: true });
}

function Overlays() {
  return useShareDialog((state) => state.isOpen) && <ShareDialog />;
}

export default {
  order: 60,
  restore: restoreLink,
  start() {
    followAddress();
    listenForSave();
  },
  ToolbarItems: () => (
    <Button variant="primary" icon={Share2} onPress={() => showShareDialog()}>
      Share
    </Button>
  ),
  useMenuItems: () => [
    {
      id: 'share',
      label: 'Share…',
      icon: Share2,
      shortcut: /Mac|iP/.test(navigator.platform) ? '⌘S' : 'Ctrl+S',
      onAction: () => showShareDialog(),
    },
    { id: 'save', label: 'Save as file…', icon: Download, onAction: () => showShareDialog('file') },
  ],
  Banners: LinkFailure,
  Overlays,
} satisfies Feature;
