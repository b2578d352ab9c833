/** MSAL erases a fragment whose key is `code`, `state`, `error`, `error_description` or `ear_jwe`. */
export const LINK_PREFIX = '#w=';

/**
 * What follows the prefix, or nothing for an address that holds no workspace. Mail programs wrap and escape long links;
 * a link has no blanks and no percent signs of its own, so both can be undone.
 */
export function linkPayload(address: string): string | undefined {
  const start = address.indexOf('#');
  if (start < 0) return undefined;
  const fragment = address
    .slice(start)
    .replace(/%([0-7][\da-f])/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\s+/g, '');
  return fragment.startsWith(LINK_PREFIX) ? fragment.slice(LINK_PREFIX.length) : undefined;
}
