import type { Need } from '../../engine/index.ts';
import { Button } from '../components/index.ts';
import { pickFiles } from './pick.ts';
import { isMissingLink, useFiles } from './state.ts';

/** The two ways to supply a linked template that is missing. */
export function LinkActions({ need }: { need: Need }) {
  if (need.request.kind !== 'linkedTemplate' || !isMissingLink(need)) return null;
  return (
    <>
      <Button small onPress={() => pickFiles('add')}>
        Add file…
      </Button>
      {need.request.url && (
        <Button small onPress={() => useFiles.setState({ toFetch: need })}>
          Fetch…
        </Button>
      )}
    </>
  );
}
