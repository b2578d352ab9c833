import { create } from 'zustand';
import { Button, Notice } from '../components/index.ts';
import { draftKeeper } from '../drafts/keep.ts';
import type { Feature } from '../feature.ts';

const useRelease = create(() => ({ isOutdated: false }));

function register(): void {
  // Browsers offer service workers only to https and to this computer.
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  const { serviceWorker } = navigator;
  const ownScript = document.querySelector<HTMLScriptElement>('script[type=module]')?.src ?? '';
  serviceWorker.onmessage = ({ data }: MessageEvent<{ releaseFiles: string[] }>) =>
    useRelease.setState({ isOutdated: !data.releaseFiles.includes(ownScript) });
  // Neither failure matters: the page works without the worker, and an update is tried again.
  const ignore = () => undefined;
  serviceWorker.register('service-worker.js').catch(ignore);
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) return;
    serviceWorker
      .getRegistration()
      .then((registration) => registration?.update())
      .catch(ignore);
  });
}

function Banners() {
  const reload = (
    <Button small onPress={() => void draftKeeper.save().then(() => location.reload())}>
      Reload
    </Button>
  );
  return (
    useRelease((state) => state.isOutdated) && (
      <Notice actions={reload} onDismiss={() => useRelease.setState({ isOutdated: false })}>
        A new release is ready. Reloading keeps your draft, but not its secure values.
      </Notice>
    )
  );
}

export default { order: 95, start: register, Banners } satisfies Feature;
