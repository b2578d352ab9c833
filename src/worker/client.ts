import type { Project, ProjectFile, Session } from '../debugger/index.ts';
import type { Diagnostic, ResolvedTemplate, ResolveOptions } from '../engine/index.ts';
import type { Connection } from './connection.ts';
import { changesBetween } from './file-changes.ts';
import type { Answer, Question, Service, Trial, Update, UpdateRequest } from './service.ts';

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
  #rehearsals = 0;
  /** The files that the worker has. */
  #files: readonly ProjectFile[] = [];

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

  async ask<Q extends Question>(question: Q, ...args: Parameters<Session[Q]>): Promise<Answer<Q>> {
    await this.settled();
    return (await this.#call((service) => service.ask(question, args))) as Answer<Q>;
  }

  /** Not timed, since it may wait for the network. It never settles if the worker is stopped meanwhile. */
  checks(): Promise<Diagnostic[]> {
    return this.#open().service.ask('checks', []) as Promise<Diagnostic[]>;
  }

  /** Has the worker rehearse, one run at a time, until it has had enough or an evaluation is asked for. */
  async rehearse(): Promise<void> {
    const turn = ++this.#rehearsals;
    const run = () => this.#call((service) => service.rehearse()).catch(() => false);
    while (turn === this.#rehearsals && !this.#running && (await run()));
  }

  trial(project: Project): Promise<Trial> {
    return this.#call((service) => service.trial(project));
  }

  observe(project: Project) {
    return this.#call((service) => service.observe(project));
  }

  compareWithStored(...args: Parameters<Service['compareWithStored']>) {
    return this.#call((service) => service.compareWithStored(...args));
  }

  listEnvironments(...args: Parameters<Service['listEnvironments']>) {
    return this.#call((service) => service.listEnvironments(...args));
  }

  settingOf(...args: Parameters<Service['settingOf']>) {
    return this.#call((service) => service.settingOf(...args));
  }

  resolve(project: Project, options: ResolveOptions): Promise<ResolvedTemplate> {
    return this.#call((service) => service.resolve(project, options));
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

  #update({ project, ...request }: UpdateRequest): Promise<Update> {
    const changes = changesBetween(this.#files, project.files);
    this.#files = project.files;
    return this.#call((service) => service.update({ ...request, project: { ...project, files: [] } }, changes));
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
    this.#files = [];
    this.#overdue = false;
    for (const abandon of this.#calls) abandon(reason);
  }
}
