import type { Page } from '@playwright/test';

/** Megabytes of heap in use after a full collection, in the page and in the engine's worker. */
export async function measureHeaps(page: Page): Promise<{ page: number; worker: number }> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const own = await session.send('Runtime.getHeapUsage');

  // Playwright has no session for a worker, so its messages go through the page's.
  const { targetInfos } = await session.send('Target.getTargets');
  const { targetId } = targetInfos.find(({ url }) => url.includes('engine.worker'))!;
  const { sessionId } = await session.send('Target.attachToTarget', { targetId });
  async function askWorker(method: string) {
    const reply = new Promise<{ message: string }>((resolve) =>
      session.once('Target.receivedMessageFromTarget', resolve),
    );
    await session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
    return (JSON.parse((await reply).message) as { result: typeof own }).result;
  }
  await askWorker('HeapProfiler.collectGarbage');
  const worker = await askWorker('Runtime.getHeapUsage');
  await session.detach();

  const megabytes = ({ usedSize, backingStorageSize }: typeof own) => (usedSize + backingStorageSize) / 1e6;
  return { page: megabytes(own), worker: megabytes(worker) };
}
