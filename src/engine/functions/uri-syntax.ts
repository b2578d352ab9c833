import { parseAddress, printAddress } from './ip-address.ts';
import { escapedBytes, fromUtf8, percentEncode } from './utf8.ts';

/** An absolute URI, normalised as .NET does it, which differs from a browser in hosts, escapes and schemes. */
export interface Uri {
  scheme: string;
  /** Whether `//` follows the scheme. */
  hasAuthority: boolean;
  /** With its `@`. */
  user: string;
  host: string;
  /** Undefined when it is the scheme's own. */
  port: number | undefined;
  path: string;
  /** With its `?`. */
  query: string;
  /** With its `#`. */
  fragment: string;
}

/** The schemes that must have a host, and their ports. */
const PORTS = new Map(
  Object.entries({ http: 80, https: 443, ws: 80, wss: 443, ftp: 21, gopher: 70, nntp: 119, telnet: 23, ldap: 389 }),
);
const WITHOUT_QUERY = ['ftp', 'gopher', 'nntp', 'telnet', 'news'];
const UNSAFE = /[^\w.~!$&'()*+,;=:@/?#[\]%-]+|%(?![\da-f]{2})/gi;
const HOST_NAME = /^(?:[\w\xa0-\uffff][\w\xa0-\uffff-]*(?:\.|$))+$/;

export const SCHEME = /^([a-z][a-z\d+.-]*):/i;

export const trimUri = (text: string): string => text.replace(/^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g, '');

/** Decodes the escapes whose characters `wanted` matches. */
export const unescapeSome = (text: string, wanted: RegExp): string =>
  text.replace(
    /%[0-7][\da-f]|%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}/gi,
    (run) => {
      const character = fromUtf8(escapedBytes(run));
      return !character.includes('\ufffd') && wanted.test(character) ? character : run;
    },
  );

const normalise = (part: string): string => percentEncode(unescapeSome(part, /[\w.~\xa0-\uffff-]/), UNSAFE);

function removeDots(path: string): string {
  const kept: string[] = [];
  const segments = path.split('/').slice(1);
  for (const [at, segment] of segments.entries()) {
    if (segment === '..') kept.pop();
    if (segment !== '.' && segment !== '..') kept.push(segment);
    else if (at === segments.length - 1) kept.push('');
  }
  return `/${kept.join('/')}`;
}

function readHost(text: string): string | undefined {
  const isBracketed = text.startsWith('[');
  const address = parseAddress(isBracketed ? text.slice(1, -1) : text);
  if (isBracketed) return address?.bits === 128 ? `[${printAddress(address)}]` : undefined;
  if (address) return printAddress(address);
  return HOST_NAME.test(text) ? text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()) : undefined;
}

/** A file path counts as a `file:` URI, in which `?` and `#` are ordinary characters. */
function asFileUri(text: string): string {
  const path = percentEncode(text, /[?#]/g);
  if (/^[a-z]:[/\\]|^[/\\]{2}/i.test(text)) return `file://${path.replace(/^[/\\]+/, '')}`;
  return text.startsWith('/') ? `file://${path.replaceAll('\\', '%5C')}` : text;
}

export function readUri(given: string): Uri | undefined {
  const text = asFileUri(trimUri(given));
  const scheme = SCHEME.exec(text)?.[1]?.toLowerCase();
  if (!scheme || scheme.length < 2) return undefined;
  const parts = WITHOUT_QUERY.includes(scheme) ? /^([^#]*)()([^]*)/ : /^([^?#]*)([^#]*)([^]*)/;
  const [, body = '', query = '', fragment = ''] = parts.exec(text.slice(scheme.length + 1)) ?? [];
  const uri: Uri = {
    scheme,
    hasAuthority: /^[/\\]{2}/.test(body),
    user: '',
    host: '',
    port: undefined,
    path: normalise(body),
    query: normalise(query),
    fragment: normalise(fragment),
  };
  const needsHost = PORTS.has(scheme);
  if (!uri.hasAuthority && scheme !== 'mailto') return needsHost || scheme === 'file' ? undefined : uri;

  const rest = body.slice(uri.hasAuthority ? 2 : 0).replaceAll('\\', '/');
  const drive = scheme === 'file' && /^\/*([a-z]:)(\/[^]*)/i.exec(rest);
  if (drive) return { ...uri, path: drive[1] + removeDots(normalise(drive[2] ?? '')) };
  const [, user = '', name = '', port, path] = /^([^/@]*@)?(\[[^\]/]*\]|[^/:]*)(?::(\d*))?(\/[^]*)?$/.exec(rest) ?? [];
  const host = name || needsHost || (rest && !rest.startsWith('/')) ? readHost(name) : '';
  if (host === undefined || Number(port) > 65535) return undefined;
  return {
    ...uri,
    user: user === '@' ? '' : normalise(user),
    host,
    port: port && Number(port) !== PORTS.get(scheme) ? Number(port) : undefined,
    path: uri.hasAuthority || path ? removeDots(normalise(path ?? '').replaceAll('?', '%3F')) : '',
  };
}

export function printUri({ scheme, hasAuthority, user, host, port, path, query, fragment }: Uri): string {
  const slash = hasAuthority && !path.startsWith('/') ? '/' : '';
  const authority = `${hasAuthority ? '//' : ''}${user}${host}${port === undefined ? '' : `:${port}`}`;
  return `${scheme}:${authority}${slash}${path}${query}${fragment}`;
}

export function resolveUri(base: Uri, given: string): Uri | undefined {
  let relative = trimUri(given);
  const scheme = SCHEME.exec(relative)?.[1];
  if (scheme) {
    const rest = relative.slice(scheme.length + 1);
    if (scheme.toLowerCase() !== base.scheme || /^[/\\]{2}/.test(rest)) return readUri(relative);
    relative = rest;
  }
  if (!relative) return base;
  if (/^[/\\]{2}/.test(relative)) return readUri(`${base.scheme}:${relative}`);
  const kept = { ...base, fragment: '' };
  if (!relative.startsWith('#')) kept.query = '';
  if (/^[/\\]/.test(relative)) return readUri(printUri({ ...kept, path: '/' }) + relative.slice(1));
  if (!/^[?#]/.test(relative)) kept.path = base.path.slice(0, base.path.lastIndexOf('/') + 1);
  return readUri(printUri(kept) + relative);
}
