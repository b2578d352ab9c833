import pLimit from 'p-limit';
import type { Fact, Need } from '../engine/index.ts';
import { Answerer, type Answer } from './answer.ts';
import type { ArmClient } from './client.ts';
import { isPlainRead, type AzureNeed } from './requests.ts';

export interface Progress {
  done: number;
  total: number;
}

export interface ResolveControls {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

const CONCURRENT_REQUESTS = 8;
/** Each round follows one more link of a chain of references. */
const MAX_ROUNDS = 100;

/** Answers needs from Azure and keeps the answers, in memory only. Make a new one to refresh them all. */
export class LiveResolver {
  private readonly answerer: Answerer;
  private readonly cache = new Map<string, Answer>();
  private readonly underWay = new Set<string>();
  private readonly limit = pLimit(CONCURRENT_REQUESTS);

  constructor(client: ArmClient) {
    this.answerer = new Answerer(client);
  }

  answers(): Answer[] {
    return [...this.cache.values()];
  }

  facts(): Fact[] {
    return this.answers().map(({ fact }) => fact);
  }

  forget(key: string): void {
    this.cache.delete(key.toLowerCase());
  }

  /** The open needs that are plain reads and have not been asked yet, each once. */
  unread(needs: readonly Need[]): AzureNeed[] {
    const open = needs.filter(isPlainRead).filter((need) => need.status === 'open');
    const byKey = new Map(open.map((need) => [need.key.toLowerCase(), need]));
    return [...byKey].flatMap(([key, need]) => (this.cache.has(key) || this.underWay.has(key) ? [] : [need]));
  }

  /**
   * One round: sends exactly these, a few at a time, be they reads or `list*()` calls. When cancelled it rejects with
   * the signal's reason and keeps what had arrived. Rounds may overlap, so that a slow request holds up no chain.
   */
  async fetch(needs: readonly AzureNeed[], { signal, onProgress }: ResolveControls = {}): Promise<void> {
    let done = 0;
    onProgress?.({ done, total: needs.length });
    for (const { key } of needs) this.underWay.add(key.toLowerCase());
    await this.limit.map(needs, async (need) => {
      const key = need.key.toLowerCase();
      try {
        signal?.throwIfAborted();
        const answer = await this.answerer.answer(need, signal);
        signal?.throwIfAborted();
        this.cache.set(key, answer);
      } finally {
        this.underWay.delete(key);
      }
      onProgress?.({ done: ++done, total: needs.length });
    });
  }

  /** Evaluates and reads in turn until no new plain read is needed. Progress counts across rounds. */
  async resolve(
    needsWith: (facts: Fact[]) => readonly Need[] | Promise<readonly Need[]>,
    { signal, onProgress }: ResolveControls = {},
  ): Promise<Fact[]> {
    for (let round = 0, before = 0; round < MAX_ROUNDS; round++) {
      const unread = this.unread(await needsWith(this.facts()));
      if (!unread.length) break;
      await this.fetch(unread, {
        signal,
        onProgress: ({ done, total }) => onProgress?.({ done: before + done, total: before + total }),
      });
      before += unread.length;
    }
    return this.facts();
  }
}
