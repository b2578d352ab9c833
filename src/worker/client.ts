import type { Analysis, Evaluation, EvaluationInput, ResolvedTemplate, ResolveOptions } from '../engine/index.ts';
import type { Connection } from './connection.ts';
import type { Question, Update, UpdateRequest } from './service.ts';
import { editBetween } from './text-edits.ts';

/** The engine's own limits end any evaluation well before this. It is the last resort. */
export const RUNAWAY_MILLISECONDS = 15_000;

/** A new worker starts cold, so an outdated evaluation is left to finish unless it has run this long. */
export const OUTDATED_MILLISECONDS = 3_000;

export interface Listener {
  /** `current` is false when a newer request already waits. */
  onUpdate(update: Update, request: UpdateRequest, current: boolean): void;
  onFailure(error: Error): void;
}

class Superseded extends Error {}

/** The page's side of the worker. One evaluation runs at a time, and of those that wait only the newest is kept. */
export class EngineClient {
  readonly #connect: (onCrash: () => void) => Connection;
  readonly #listener: Listener;
  readonly #calls = new Set<(reason: Error) => void>();
  #connection: Connection | undefined;
  #waiting: (() => UpdateRequest) | undefined;
  #running: Promise<void> | undefined;
  #overdue = false;
  /** The template that the worker has. */
  #template = '';

  constructor(connect: (onCrash: () => void) => Connection, listener: Listener) {
    this.#connect = connect;
    this.#listener = listener;
    this.#open();
  }

  /** The request is read when its turn comes, so that it holds every change made until then. */
  evaluate(request: () => UpdateRequest): void {
    this.#waiting = request;
    if (this.#overdue) this.#stop(new Superseded());
    this.#running ??= Promise.resolve().then(() => this.#drain());
  }

  /** Resolves when no evaluation runs or waits. */
  async settled(): Promise<void> {
    while (this.#running) await this.#running;
  }

  async ask<Q extends Question>(question: Q, ...args: Parameters<Evaluation[Q]>): Promise<ReturnType<Evaluation[Q]>> {
    await this.settled();
    return (await this.#call((service) => service.ask(question, args))) as ReturnType<Evaluation[Q]>;
  }

  async analyse(file: string, offset: number): Promise<Analysis | undefined> {
    await this.settled();
    return this.#call((service) => service.analyse(file, offset));
  }

  resolveTemplate(input: EvaluationInput, options: ResolveOptions): Promise<ResolvedTemplate> {
    return this.#call((service) => service.resolveTemplate(input, options));
  }

  async #drain(): Promise<void> {
    while (this.#waiting) {
      const request = this.#waiting();
      this.#waiting = undefined;
      const timer = setTimeout(() => {
        this.#overdue = true;
        if (this.#waiting) this.#stop(new Superseded());
      }, OUTDATED_MILLISECONDS);
      try {
        const update = await this.#update(request);
        this.#listener.onUpdate(update, request, !this.#waiting);
      } catch (error) {
        if (!this.#waiting) this.#listener.onFailure(error as Error);
      } finally {
        clearTimeout(timer);
        this.#overdue = false;
      }
    }
    this.#running = undefined;
  }

  /** Copying a large template to the worker would cost more than all else that a key press does on this thread. */
  #update({ input, ...request }: UpdateRequest): Promise<Update> {
    const edit = editBetween(this.#template, input.template);
    this.#template = input.template;
    return this.#call((service) => service.update({ ...request, input: { ...input, template: '' } }, edit));
  }

  #open(): Connection {
    return (this.#connection ??= this.#connect(() => this.#stop(new Error('The evaluator could not run.'))));
  }

  #call<T>(send: (service: Connection['service']) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      const timer = setTimeout(() => {
        const error = new Error(`It was stopped after ${RUNAWAY_MILLISECONDS / 1000} seconds.`);
        this.#stop(error);
        if (!this.#running) this.#listener.onFailure(error);
      }, RUNAWAY_MILLISECONDS);
      const forget = () => {
        clearTimeout(timer);
        this.#calls.delete(abandon);
      };
      const abandon = (reason: Error) => {
        forget();
        reject(reason);
      };
      this.#calls.add(abandon);
      send(this.#open().service).then((answer) => {
        forget();
        resolve(answer);
      }, abandon);
    });
  }

  #stop(reason: Error): void {
    this.#connection?.stop();
    this.#connection = undefined;
    this.#template = '';
    this.#overdue = false;
    for (const abandon of this.#calls) abandon(reason);
  }
}
