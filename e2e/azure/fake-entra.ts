import { createHash, randomUUID } from 'node:crypto';
import { accessToken, base64url, json, jwt, TENANT, USER, type FakeReply, type FakeRequest } from './fake-arm.ts';

export const CLIENT_ID = 'cccccccc-cccc-4ccc-8ccc-cccccccccccc';

const redirect = (location: string): FakeReply => ({ status: 302, headers: { location } });
const refusal = (suberror?: string) => json({ error: 'invalid_grant', suberror }, 400);

/** The parts of Microsoft Entra that MSAL's authorization-code flow uses, for one user. */
export class FakeEntra {
  readonly requests: FakeRequest[] = [];
  /** What the person does on the sign-in page. */
  user: 'signsIn' | 'declines' | 'dawdles' = 'signsIn';
  /** `lapsed` sends MSAL to its hidden frame; `needsInteraction` sends it to the user. */
  refreshToken: 'good' | 'lapsed' | 'needsInteraction' = 'good';
  private readonly codes = new Map<string, URLSearchParams>();
  private readonly refreshTokens = new Set<string>();

  grants(type: string): FakeRequest[] {
    return this.requests.filter(({ body }) => new URLSearchParams(body).get('grant_type') === type);
  }

  handle(request: FakeRequest): FakeReply {
    this.requests.push(request);
    const { pathname, searchParams } = new URL(request.url);
    const [, authority = '', , , endpoint] = pathname.split('/');
    if (endpoint === 'authorize') return this.authorize(searchParams);
    if (endpoint !== 'token') return { status: 404 };
    return this.token(authority === 'organizations' ? TENANT : authority, new URLSearchParams(request.body));
  }

  private authorize(query: URLSearchParams): FakeReply {
    if (this.user === 'dawdles') return { status: 200, headers: { 'content-type': 'text/html' }, body: '<h1>Password' };
    const back = (answer: object) =>
      redirect(`${query.get('redirect_uri')}#${new URLSearchParams({ ...answer, state: query.get('state') ?? '' })}`);
    if (this.user === 'declines') return back({ error: 'access_denied' });
    if (query.get('client_id') !== CLIENT_ID) return back({ error: 'unauthorized_client' });
    const code = randomUUID();
    this.codes.set(code, query);
    return back({ code });
  }

  private token(tenantId: string, form: URLSearchParams): FakeReply {
    const authorized = this.codes.get(form.get('code') ?? '');
    if (form.get('grant_type') === 'authorization_code') {
      const challenge = createHash('sha256').update(form.get('code_verifier') ?? '');
      if (challenge.digest('base64url') !== authorized?.get('code_challenge')) return refusal();
      this.refreshToken = 'good';
    } else if (this.refreshToken !== 'good' || !this.refreshTokens.has(form.get('refresh_token') ?? '')) {
      return refusal(this.refreshToken === 'needsInteraction' ? 'basic_action' : undefined);
    }
    const scope = form.get('scope') ?? '';
    const refreshToken = randomUUID();
    this.refreshTokens.add(refreshToken);
    return json({
      token_type: 'Bearer',
      scope,
      expires_in: 3600,
      access_token: accessToken({ tid: tenantId, aud: /https:\/\/[^/]+/.exec(scope)?.[0] }),
      refresh_token: refreshToken,
      id_token: jwt({
        nonce: authorized?.get('nonce'),
        tid: tenantId,
        oid: USER.oid,
        sub: USER.oid,
        preferred_username: USER.upn,
        name: USER.name,
      }),
      client_info: base64url({ uid: USER.oid, utid: TENANT }),
    });
  }
}
