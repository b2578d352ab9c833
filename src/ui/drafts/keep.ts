import { create } from 'zustand';
import { charactersIn, type Draft } from '../../workspace/drafts/draft.ts';
import {
  DraftKeeper,
  isEdit,
  NOTHING_UNKEPT,
  type DraftPlace,
  type Kept,
  type Unkept,
} from '../../workspace/drafts/keeper.ts';
import { DraftStore } from '../../workspace/drafts/store.ts';
import { WorkspaceError } from '../../workspace/error.ts';
import { settleStored } from '../bicep/stored.ts';
import type { RestoredWorkspace } from '../feature.ts';
import { replaceWorkspace, useWorkspace } from '../state/index.ts';
import { currentPlace, handOverPlace, placeBeforeReload, setPlace } from './tab.ts';

/** Up to this size a save is too quick to feel, so it does not wait for a pause in the typing. */
const SMALL_CHARACTERS = 200_000;
/** It waits this long only, so that the edit's result is drawn first. */
const SOON_MILLISECONDS = 100;
const PAUSE_MILLISECONDS = 500;

export const useDrafts = create<{ isListOpen: boolean; failure?: Error; unkept: Unkept }>(() => ({
  isListOpen: false,
  unkept: NOTHING_UNKEPT,
}));

export const draftStore = new DraftStore();

export const draftKeeper = new DraftKeeper(draftStore, {
  onPlace: setPlace,
  onUnkept: (unkept) => useDrafts.setState({ unkept }),
  onWritten: (failure) => useDrafts.setState({ failure }),
});

/** The stored draft that is about to become the workspace. */
let resumed: { draft: Draft; place: DraftPlace } | undefined;

/** The state of the draft that is being gone back to. */
let returning: Kept | undefined;

/** Returns what brings back the workspace on show as it is now, with its secrets and its place among the drafts. */
export function rememberWorkspace(): () => void {
  const { workspace, origin, fromLink } = useWorkspace.getState();
  const kept = draftKeeper.current;
  return () => {
    returning = kept;
    replaceWorkspace(workspace, origin, fromLink);
  };
}

async function readDraft(id: string): Promise<Draft | undefined> {
  const draft = await draftStore.read(id);
  return draft && { ...draft, workspace: await settleStored(draft.workspace) };
}

export async function restoreDraft(): Promise<RestoredWorkspace | undefined> {
  const read = async (place?: DraftPlace) => {
    const draft = place && (await readDraft(place.id));
    return draft && { draft, place };
  };
  try {
    resumed = await read(placeBeforeReload());
    resumed ??= await read((await draftStore.list()).map(({ id }) => ({ id, isOwn: false }))[0]);
  } catch (error) {
    // Storage that cannot be used at all is reported when there is something to save.
    if (error instanceof WorkspaceError) throw error;
  }
  return resumed && { workspace: resumed.draft.workspace, origin: 'draft', fromLink: resumed.draft.fromLink };
}

export async function openDraft(id: string): Promise<void> {
  // The draft on show has its secrets, and the stored one does not.
  if (id === currentPlace()?.id) return;
  const draft = await readDraft(id);
  if (!draft) throw new Error('This draft was deleted in another tab.');
  resumed = { draft, place: { id, isOwn: false } };
  replaceWorkspace(draft.workspace, 'draft', draft.fromLink);
}

export function keepDrafts(): void {
  let timer: number | undefined;
  const save = () => void draftKeeper.save();
  const saveAfter = (milliseconds: number) => {
    clearTimeout(timer);
    timer = window.setTimeout(save, milliseconds);
  };
  let seen = useWorkspace.getState();
  const begin = () => {
    if (returning) draftKeeper.goOnTo(returning);
    else if (resumed && seen.origin === 'draft')
      draftKeeper.resume({ ...resumed.draft, workspace: seen.workspace }, resumed.place);
    else draftKeeper.open(seen.workspace, seen.fromLink);
    resumed = returning = undefined;
  };

  begin();
  // The example that greets a first visit is not worth keeping until it is edited.
  if (seen.origin === 'example') draftKeeper.skipUntilEdited();
  saveAfter(PAUSE_MILLISECONDS);

  // The store's own `before` will not do: when an earlier listener edits a new workspace, that edit is heard first.
  useWorkspace.subscribe(() => {
    const before = seen;
    const { workspace, generation } = (seen = useWorkspace.getState());
    const isAnother = generation !== before.generation;
    if (isAnother) begin();
    else if (workspace === before.workspace) return;
    else draftKeeper.change(workspace);
    const isSmall = charactersIn(workspace) <= SMALL_CHARACTERS;
    const edited = isEdit(workspace, before.workspace);
    if (isAnother) setTimeout(save);
    else if (edited && isSmall) setTimeout(save, SOON_MILLISECONDS);
    // The caret alone is not worth writing a large draft for. It is saved with the next edit, or as the page is left.
    else if (edited || isSmall) saveAfter(PAUSE_MILLISECONDS);
  });
  document.addEventListener('visibilitychange', save);
  addEventListener('beforeunload', (event) => {
    save();
    if (useDrafts.getState().failure && draftKeeper.isAtRisk) event.preventDefault();
  });
  addEventListener('pagehide', handOverPlace);
  addEventListener('pageshow', () => {
    const place = currentPlace();
    if (place) setPlace(place);
  });
}
