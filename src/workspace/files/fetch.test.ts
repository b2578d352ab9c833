import { afterEach, describe, expect, it, vi } from 'vitest';
import { parametersFile, templateWith } from '../testing/workspaces.ts';
import { workspaceOf } from '../workspace.ts';
import { describeAddress, fetchLinked, refusalOf } from './fetch.ts';

const ORIGIN = 'http://localhost:5173';
const ADDRESS = 'https://files.test/a.json';
const answer = (...response) => vi.stubGlobal('fetch', async () => new Response(...response));

afterEach(() => vi.unstubAllGlobals());

describe('a linked address', () => {
  it.each([
    [ADDRESS, true],
    [`${ORIGIN}/a.json`, true],
    ['http://localhost:51730/a.json', false],
    ['http://files.test/a.json', false],
    ['https://ann:key@files.test/a.json', false],
    [`blob:${ORIGIN}/a`, false],
    ['data:,{}', false],
    ['nested/a.json', false],
  ])('%s may be fetched: %s', (address, allowed) => expect(!refusalOf(address, ORIGIN)).toBe(allowed));

  it('is no longer read once its file passes the limit', async () => {
    answer(new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(1 << 20)) }));
    await expect(fetchLinked(ADDRESS, ORIGIN)).rejects.toThrow('limit on input size');
  });

  it.each([
    [['', { status: 403 }], 'status 403'],
    [['<html>resources: none'], 'not a template'],
  ])('that gives no template says why', async (response, message) => {
    answer(...response);
    await expect(fetchLinked(ADDRESS, ORIGIN)).rejects.toThrow(message);
  });

  it.each([
    ['https://files.test/x/a.json?sig=hunter2', 'https://files.test/x/a.json'],
    ['https://files.test/x/a.json', 'https://files.test/x/a.json'],
    ['https://files.test/hunter2/a.json?v=1', 'a.json'],
    ['https://files.test/aHVudGVyMg/a.json', 'a.json'],
    ['https://files.test/mocked-key/a.json?v=1', 'a.json'],
    ['https://files.test/hunter2.json', 'linked.json'],
  ])('%s is shown and kept without its secret', (address, path) => {
    const workspace = workspaceOf(templateWith({ key: { type: 'securestring' } }), {
      parameters: parametersFile({ key: 'hunter2' }),
      context: { templateUri: 'https://files.test/x/main.json' },
      mocks: [{ key: 'k', body: '{"key": "mocked-key"}', secret: true }],
    });
    const described = describeAddress(address, true, { workspace, liveFacts: [] });
    expect(described.path).toBe(path);
    expect(described.shown).toMatch(/^https:\/\/files\.test\/(?!.*(?:hunter2|aHVu|mocked))/);
  });
});
