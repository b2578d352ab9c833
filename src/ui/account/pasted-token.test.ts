import { expect, it, vi } from 'vitest';
import { accessToken, TENANT, USER } from '../../../e2e/azure/fake-arm.ts';
import { identityFromToken } from './pasted-token.ts';

const token = accessToken({ aud: 'https://management.core.windows.net/' });

it.each([
  ['bare', `${token}\n`],
  ['quoted', `"${token}"`],
  ['as a header', `Bearer ${token}`],
  ['as JSON', JSON.stringify({ accessToken: token, tenant: TENANT }, null, 2)],
  ['as tab-separated values', `${token}\t2030-01-01\tBearer`],
  ['as YAML', `accessToken: ${token}\nexpiresOn: '2030-01-01'\n`],
  ['wrapped by a terminal', token.replace(/.{80}/g, '$&\r\n')],
  ['with the prompt after it', `${token}\nPS C:\\>`],
])('reads a token pasted %s', async (_, pasted) => {
  const identity = identityFromToken(pasted);
  expect(identity).toMatchObject({ tenantId: TENANT, username: USER.upn, cloud: { name: 'AzureCloud' } });
  expect(await identity.getToken({})).toBe(token);
});

it('takes the cloud from the audience', () => {
  const government = accessToken({ aud: 'https://management.core.usgovcloudapi.net/' });
  expect(identityFromToken(government).cloud.name).toBe('AzureUSGovernment');
});

it.each([
  ['az: command not found', /no whole access token/],
  [token.slice(0, 90), /no whole access token/],
  [accessToken({ aud: 'https://graph.microsoft.com' }), /not for Azure Resource Manager/],
  [accessToken({ exp: 1 }), /has expired/],
])('says what is wrong with paste %#', (pasted, message) => {
  expect(() => identityFromToken(pasted)).toThrow(message);
});

it('stops giving the token once it has expired', async ({ onTestFinished }) => {
  const identity = identityFromToken(token);
  vi.setSystemTime(Date.now() + 2 * 3600_000);
  onTestFinished(() => void vi.useRealTimers());
  await expect(identity.getToken({})).rejects.toThrow(/Paste a new one/);
});
