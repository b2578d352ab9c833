import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { EngineClient, OUTDATED_MILLISECONDS, RUNAWAY_MILLISECONDS } from './client.ts';
import { applyChanges } from './file-changes.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A client whose workers answer only when the test says so. */
function setUp() {
  const workers = [];
  const events = [];
  const client = new EngineClient(
    (crash) => {
      const worker = { calls: [], stopped: false, crash };
      const call = (name) => new Promise((answer, fail) => worker.calls.push({ name, answer, fail }));
      let files = [];
      workers.push(worker);
      return {
        service: {
          update: (_, changes) => call((files = applyChanges(files, changes))[0].text),
          ask: call,
          rehearse: () => call('rehearse'),
        },
        stop: () => (worker.stopped = true),
      };
    },
    {
      onUpdate: (_, { project }, current) =>
        events.push(`${project.files[0].text} ${current ? 'current' : 'outdated'}`),
      onFailure: ({ message }) => events.push(message),
    },
  );
  const pass = (milliseconds = 0) => vi.advanceTimersByTimeAsync(milliseconds);
  return {
    client,
    workers,
    events,
    pass,
    sent: () => workers.at(-1).calls.map(({ name }) => name),
    async type(template) {
      client.evaluate(() => ({ project: { files: [{ path: 'a', text: template }] } }));
      await pass();
    },
    async answer(value) {
      workers.at(-1).calls.at(-1).answer(value);
      await pass();
    },
  };
}

test('of the edits made during an evaluation only the newest is evaluated', async () => {
  const { type, answer, sent, events } = setUp();
  for (const template of ['a', 'ab', 'abc']) await type(template);
  await answer();
  await answer();
  expect(sent()).toEqual(['a', 'abc']);
  expect(events).toEqual(['a outdated', 'abc current']);
});

test('a question waits until every edit is evaluated', async () => {
  const { client, type, answer, sent } = setUp();
  await type('a');
  const items = client.ask('items');
  await type('ab');
  await answer();
  await answer();
  await answer(['an item']);
  expect(sent()).toEqual(['a', 'ab', 'items']);
  expect(await items).toEqual(['an item']);
});

test('a runaway is stopped and reported, and the next edit gets a new worker', async () => {
  const { type, pass, answer, workers, events } = setUp();
  await type('endless');
  await pass(RUNAWAY_MILLISECONDS);
  expect(workers[0].stopped).toBe(true);
  await type('mended');
  await answer();
  expect(workers).toHaveLength(2);
  expect(events).toEqual(['It was stopped after 15 seconds.', 'mended current']);
});

test.each(['before', 'after'])(
  'an edit made %s an evaluation is overdue replaces it without a failure',
  async (when) => {
    const { type, pass, answer, workers, events } = setUp();
    await type('slow');
    if (when === 'before') await type('mended');
    await pass(OUTDATED_MILLISECONDS);
    if (when === 'after') await type('mended');
    await answer();
    expect(workers.map(({ stopped }) => stopped)).toEqual([true, false]);
    expect(events).toEqual(['mended current']);
  },
);

test('a question that runs away is rejected and reported', async () => {
  const { client, pass, events } = setUp();
  const outcome = client.ask('items').catch(({ message }) => message);
  await pass(RUNAWAY_MILLISECONDS);
  expect(events).toEqual([await outcome]);
});

test('a worker that crashes is reported once', async () => {
  const { type, pass, workers, events } = setUp();
  await type('a');
  workers[0].crash();
  await pass(RUNAWAY_MILLISECONDS);
  expect(events).toEqual(['The evaluator could not run.']);
});

test('the worker rehearses one run at a time, until it has had enough', async () => {
  const { client, answer, sent } = setUp();
  void client.rehearse();
  expect(sent()).toEqual(['rehearse']);
  await answer(true);
  await answer(false);
  expect(sent()).toEqual(['rehearse', 'rehearse']);
});

test('an edit is sent at once and ends a rehearsal', async () => {
  const { client, type, pass, workers, sent } = setUp();
  void client.rehearse();
  await type('a');
  for (const { answer } of workers[0].calls) {
    answer(true);
    await pass();
  }
  expect(sent()).toEqual(['rehearse', 'a']);
});
