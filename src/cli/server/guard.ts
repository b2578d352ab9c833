import type { IncomingMessage } from 'node:http';

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1)(:\d+)?$/i;

/**
 * Why a request is refused, if it is. Any site that the user visits can send requests to a loopback port, and by
 * pointing its own name at 127.0.0.1 it could read the answers. Any port passes in Host, so that a forwarded one works.
 */
export function refusalOf({ headers }: IncomingMessage, isApi: boolean): string | undefined {
  const { host = '', origin, 'sec-fetch-site': site = 'same-origin' } = headers;
  if (!LOOPBACK_HOST.test(host)) return 'This server answers only at localhost.';
  const fromElsewhere = (origin !== undefined && origin !== `http://${host}`) || (isApi && site !== 'same-origin');
  return fromElsewhere ? 'This server answers only its own page.' : undefined;
}
