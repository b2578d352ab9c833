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
  let lastId = 0;
  function askWorker(method: string) {
    const id = ++lastId;
    return new Promise<typeof own>((resolve, reject) => {
      session.on('Target.receivedMessageFromTarget', ({ message }) => {
        const reply = JSON.parse(message) as { id?: number; result: typeof own; error?: { message: string } };
        if (reply.id !== id) return;
        if (reply.error) reject(new Error(reply.error.message));
        else resolve(reply.result);
      });
      session.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) }).catch(reject);
    });
  }
  await askWorker('HeapProfiler.collectGarbage');
  const worker = await askWorker('Runtime.getHeapUsage');
  await session.detach();

  const megabytes = ({ usedSize, backingStorageSize }: typeof own) => (usedSize + backingStorageSize) / 1e6;
  return { page: megabytes(own), worker: megabytes(worker) };
}
