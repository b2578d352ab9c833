import { Camera, RefreshCw } from 'lucide-react';
import { Button, IconButton } from '../components/index.ts';
import { useEvaluation, useWorkspace } from '../state/index.ts';
import { canBecomeMock, keepAsMocks } from './keep-as-mocks.ts';
import { reader } from './reader.ts';
import { useLive } from './state.ts';

function Status() {
  const progress = useLive((state) => state.progress);
  const paused = useLive((state) => state.paused);
  const needs = useEvaluation((state) => state.needs);
  const hasAnswers = useWorkspace((state) => state.liveFacts.length > 0);
  if (progress) {
    return (
      <>
        <progress aria-label="Reading from Azure" value={progress.done} max={progress.total} />
        {progress.done} of {progress.total}
        <Button small onPress={() => reader()?.cancel()}>
          Cancel
        </Button>
      </>
    );
  }
  if (paused) {
    return (
      <Button small onPress={() => reader()?.resume()}>
        Resume reading
      </Button>
    );
  }
  if (!hasAnswers) return null;
  const count = (status: string) => needs.filter((need) => need.source === 'live' && need.status === status).length;
  return (
    <>
      <span className="live-count">
        {count('answered')} live{count('failed') > 0 && `, ${count('failed')} failed`}
      </span>
      <IconButton icon={RefreshCw} label="Refresh live values" onPress={() => reader()?.refresh()} />
      <IconButton
        icon={Camera}
        label="Turn live answers into mocks"
        isDisabled={!needs.some(canBecomeMock)}
        onPress={() => keepAsMocks(needs)}
      />
    </>
  );
}

export function LiveStatus() {
  return (
    <div className="live-status" role="group" aria-label="Live values">
      <Status />
    </div>
  );
}
