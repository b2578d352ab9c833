import { useState } from 'react';
import type { Need } from '../../engine/index.ts';
import { fetchLinked, refusalOf } from '../../workspace/files/fetch.ts';
import { Button, Dialog, Notice, toast } from '../components/index.ts';
import { putFile, useWorkspace } from '../state/index.ts';
import { placeOf } from './address.ts';
import { useFiles } from './state.ts';

export default function FetchDialog({ need }: { need: Need }) {
  const url = (need.request.kind === 'linkedTemplate' && need.request.url) || '';
  const refusal = refusalOf(url, location.origin);
  const [{ shown, path }] = useState(() => placeOf(need, 'url'));
  const [running, setRunning] = useState<AbortController>();
  const [failure, setFailure] = useState(refusal);

  function close() {
    running?.abort();
    useFiles.setState({ toFetch: undefined });
  }

  async function start() {
    const controller = new AbortController();
    const { generation } = useWorkspace.getState();
    setRunning(controller);
    setFailure(undefined);
    try {
      const text = await fetchLinked(url, location.origin, controller.signal);
      if (generation === useWorkspace.getState().generation) {
        putFile({ path, text });
        toast(`Added ${path}.`);
      }
      close();
    } catch (error) {
      setFailure(`${(error as Error).message} You can download the file yourself and add it.`);
      setRunning(undefined);
    }
  }

  const parts = [need.holdsSecret && 'a secret', need.holdsLiveValue && 'a value read from Azure'].filter(Boolean);
  const actions = (
    <>
      <Button onPress={close}>Cancel</Button>
      <Button variant="primary" isDisabled={Boolean(refusal)} isPending={Boolean(running)} onPress={() => void start()}>
        {running ? 'Fetching…' : parts.length ? 'Fetch anyway' : 'Fetch'}
      </Button>
    </>
  );
  return (
    <Dialog title="Fetch a linked template" onClose={close} actions={actions}>
      <code className="fetch-address">{shown}</code>
      {parts.length > 0 && !refusal && (
        <Notice tone="warning">
          This address is built from {parts.join(' and ')}. Fetching it sends that to{' '}
          <strong>{new URL(url).host}</strong>. Go on only if you trust that host.
        </Notice>
      )}
      <p className="muted">
        The request carries no cookies, token or referrer. The file becomes part of the workspace, and so of its links.
      </p>
      {failure && <Notice tone="error">{failure}</Notice>}
    </Dialog>
  );
}
