import { wrap, type Remote } from 'comlink';
import type { Service } from './service.ts';

/** One worker's life, from start to stop. */
export interface Connection {
  service: Pick<Remote<Service>, keyof Service>;
  stop(): void;
}

export function connectToWorker(onCrash: () => void): Connection {
  const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', onCrash);
  return { service: wrap<Service>(worker), stop: () => worker.terminate() };
}
