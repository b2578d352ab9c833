import { JsonSyntaxError, LimitExceeded, readJson, type Need } from '../../engine/index.ts';
import type { Mock } from '../../workspace/workspace.ts';

export const takesSecretMock = (need: Need): boolean => need.request.kind === 'action' || need.holdsSecret;

export interface MatchedMocks {
  /** The mock that answers each need that has one. */
  byNeed: Map<Need, Mock>;
  unused: Mock[];
}

/** Pairs them as the engine does: in any letter case, and a key without `?…` answers every API version. */
export function matchMocks(needs: readonly Need[], mocks: readonly Mock[]): MatchedMocks {
  const byKey = new Map(mocks.map((mock) => [mock.key.trim().toLowerCase(), mock]));
  const byNeed = new Map<Need, Mock>();
  for (const need of needs) {
    const key = need.key.toLowerCase();
    const mock = byKey.get(key) ?? byKey.get(key.replace(/\?.*/s, ''));
    if (mock) byNeed.set(need, mock);
  }
  const used = new Set(byNeed.values());
  return { byNeed, unused: mocks.filter((mock) => !used.has(mock)) };
}

export interface MockFault {
  message: string;
  offset: number;
}

/** Why a text cannot stand for Azure's reply, if it cannot. */
export function faultIn(text: string): MockFault | undefined {
  const at = (offset: number, message: string): MockFault => {
    const lines = text.slice(0, offset).split('\n');
    return { offset, message: `Line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${message}` };
  };
  if (!text.trim()) return { offset: 0, message: 'The mock is empty. Type or paste a JSON object.' };
  try {
    const { root, rest } = readJson(text);
    if (root.kind !== 'object') return at(root.start, 'A mock is one JSON object, in { }.');
    return rest < text.length ? at(rest, 'There is more text after the end of the object.') : undefined;
  } catch (thrown) {
    if (thrown instanceof JsonSyntaxError) return at(thrown.start, thrown.message);
    if (thrown instanceof LimitExceeded) return { offset: 0, message: 'The mock is too large or too deep to read.' };
    throw thrown;
  }
}
