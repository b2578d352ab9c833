import { afterEach, expect, test, vi } from 'vitest';
import { createDebugger } from '../debugger/index.ts';
import { LONGEST_RUN_MILLISECONDS, Rehearsal, REHEARSAL_MILLISECONDS } from './rehearsal.ts';

afterEach(() => vi.restoreAllMocks());

const files = [
  { path: 'main.bicep', text: "import { word } from 'words.bicep'\noutput o string = toUpper(word)" },
  { path: 'words.bicep', text: "@export()\nvar word = 'one'" },
];

/** A rehearsal whose clock moves only when a project is opened. */
function setUp({ eachRun, lastTime = 0 }) {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const tool = createDebugger();
  const runs = [];
  const rehearsal = new Rehearsal({
    async open(project) {
      now += eachRun;
      const session = await tool.open(project);
      runs.push({ texts: project.files.map(({ text }) => text), session });
      return session;
    },
  });
  rehearsal.piece = { project: { entry: 'main.bicep', files }, milliseconds: lastTime };
  async function runToTheEnd() {
    while (await rehearsal.run());
    return runs;
  }
  return { rehearsal, runToTheEnd };
}

test('each run compiles another text of the entry, which means the same', async () => {
  const runs = await setUp({ eachRun: 100 }).runToTheEnd();
  let before = files[0].text;
  for (const { texts, session } of runs) {
    expect(texts).toEqual([expect.not.stringMatching(/\S$/), files[1].text]);
    expect(texts[0]).not.toBe(before);
    expect(session.resultText()).toContain('"ONE"');
    before = texts[0];
  }
  expect(runs).toHaveLength(REHEARSAL_MILLISECONDS / 100);
});

test('the time is spent once, however many projects are shown', async () => {
  const { rehearsal, runToTheEnd } = setUp({ eachRun: 100 });
  await runToTheEnd();
  rehearsal.piece = { ...rehearsal.piece, milliseconds: 0 };
  expect(await rehearsal.run()).toBe(false);
});

test('a project that was slow to evaluate is not rehearsed', async () => {
  expect(await setUp({ eachRun: 1, lastTime: LONGEST_RUN_MILLISECONDS + 1 }).runToTheEnd()).toEqual([]);
});

test('a run that proves slow is the last', async () => {
  expect(await setUp({ eachRun: LONGEST_RUN_MILLISECONDS + 1 }).runToTheEnd()).toHaveLength(1);
});
