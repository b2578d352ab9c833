import { Trash2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { DraftSummary } from '../../workspace/drafts/draft.ts';
import { counted } from '../../workspace/texts.ts';
import { Button, Dialog, EmptyState, IconButton, Notice, toast } from '../components/index.ts';
import './drafts.css';
import { draftKeeper, draftStore, openDraft, useDrafts } from './keep.ts';
import { currentPlace } from './tab.ts';

const close = () => useDrafts.setState({ isListOpen: false });

async function listDrafts(): Promise<DraftSummary[]> {
  await draftKeeper.save();
  return (await draftStore.list()).filter(({ characters }) => characters > 0);
}

function describe({ id, savedAt, characters, edited, fromLink }: DraftSummary): string {
  return [
    id === currentPlace()?.id && 'Open now',
    new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
    counted(characters, 'character'),
    edited ? 'edited' : 'only opened',
    fromLink && 'from a link or shared file',
  ]
    .filter(Boolean)
    .join(' · ');
}

export default function RecentDialog() {
  const [drafts, setDrafts] = useState<DraftSummary[]>();
  const [failure, setFailure] = useState<Error>();
  useEffect(() => void listDrafts().then(setDrafts, setFailure), []);

  async function remove({ id, title }: DraftSummary) {
    const putBack = await draftStore.take(id);
    const onAction = () => void putBack().then(listDrafts).then(setDrafts, setFailure);
    toast(`Deleted ${title}.`, 'info', { label: 'Undo', onAction });
    setDrafts(await listDrafts());
  }

  return (
    <Dialog title="Recent" onClose={close}>
      <p className="muted">Kept in this browser only, without secure values.</p>
      {failure && <Notice tone="error">{failure.message}</Notice>}
      {drafts?.length === 0 && (
        <EmptyState title="No drafts yet">What you type or open will be listed here.</EmptyState>
      )}
      <ul className="drafts" aria-label="Drafts">
        {drafts?.map((draft) => (
          <li key={draft.id}>
            <Button variant="quiet" className="draft" onPress={() => void openDraft(draft.id).then(close, setFailure)}>
              <span className="draft-title">{draft.title}</span>
              <span className="field-note">{describe(draft)}</span>
            </Button>
            <IconButton
              icon={Trash2}
              label={`Delete ${draft.title}`}
              onPress={() => void remove(draft).catch(setFailure)}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
