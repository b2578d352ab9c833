import type { Cloud, TokenSource } from '../../azure/index.ts';

/** Who is signed in, and where. The cloud and the tokens are bound together for as long as it lives. */
export interface Identity {
  method: 'entra' | 'token';
  cloud: Cloud;
  tenantId: string;
  username: string;
  getToken: TokenSource;
}
