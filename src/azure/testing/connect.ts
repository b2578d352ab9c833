import { accessToken, FakeArm } from '../../../e2e/azure/fake-arm.ts';
import type { NeedRequest } from '../../engine/index.ts';
import { Answerer } from '../answer.ts';
import { ArmClient, CLOUDS, type ArmClientOptions, type AzureNeed } from '../index.ts';

export const needOf = (request: NeedRequest, rest: Partial<AzureNeed> = {}) =>
  ({ key: JSON.stringify(request), request, status: 'open', holdsSecret: false, ...rest }) as AzureNeed;

export const resource = (id: string, apiVersion = '2024-01-01') =>
  ({ kind: 'resource', id, apiVersion, declared: false }) as const;

/** A client on a fake ARM. Waits are recorded instead of waited. */
export function connect(options: Partial<ArmClientOptions> = {}) {
  const arm = new FakeArm();
  const waits: number[] = [];
  const token = accessToken();
  const client = new ArmClient({
    cloud: CLOUDS.AzureCloud,
    getToken: async () => token,
    fetch: arm.fetch,
    sleep: async (milliseconds) => void waits.push(milliseconds),
    ...options,
  });
  const answerer = new Answerer(client);
  const ask = async (request: NeedRequest, rest?: Partial<AzureNeed>) =>
    (await answerer.answer(needOf(request, rest))).fact;
  return { arm, client, waits, ask };
}
