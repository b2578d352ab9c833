import { create } from 'zustand';
import { isEdit } from '../../workspace/drafts/keeper.ts';
import { linkPayload } from '../../workspace/link/fragment.ts';
import { Notice } from '../components/index.ts';
import type { RestoredWorkspace } from '../feature.ts';
import { replaceWorkspace, useWorkspace } from '../state/index.ts';

const useFailure = create<{ message?: string }>(() => ({}));

const addressHoldsLink = () => linkPayload(location.hash) !== undefined;

export async function restoreLink(): Promise<RestoredWorkspace | undefined> {
  if (!addressHoldsLink()) return undefined;
  const { hash } = location;
  try {
    const { decodeLink } = await import('../../workspace/link/link.ts');
    const workspace = decodeLink(hash);
    useFailure.setState({ message: undefined });
    return { workspace, origin: 'link' };
  } catch (error) {
    useFailure.setState({ message: (error as Error).message });
    return undefined;
  }
}

/** Opens a link that is pasted into the address bar, and takes it out again once it no longer says what is on show. */
export function followAddress(): void {
  addEventListener('hashchange', () => {
    void restoreLink().then((link) => link && replaceWorkspace(link.workspace, link.origin));
  });
  useWorkspace.subscribe((now, before) => {
    const isAnother = now.generation !== before.generation;
    if (isAnother ? now.origin === 'link' : !isEdit(now.workspace, before.workspace)) return;
    if (isAnother) useFailure.setState({ message: undefined });
    if (addressHoldsLink()) history.replaceState(history.state, '', location.pathname + location.search);
  });
}

export function LinkFailure() {
  const message = useFailure((state) => state.message);
  return (
    message && (
      <Notice tone="error" onDismiss={() => useFailure.setState({ message: undefined })}>
        <strong>The link was not opened.</strong> {message}
      </Notice>
    )
  );
}
