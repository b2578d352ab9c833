import type { Cloud } from './clouds.ts';
import { AzureFailure } from './failure.ts';

/** The API versions of Resource Manager's own types. */
export const API_VERSIONS = {
  resources: '2025-04-01',
  subscriptions: '2022-12-01',
  managementGroups: '2023-04-01',
  roleDefinitions: '2022-04-01',
} as const;

/** No Azure name holds these, and a server that decodes a path twice could take them for separators. */
const BARRED = /[/\\?%\p{Cc}\p{Cs}]/u;
const ROOTS = ['subscriptions', 'providers', 'tenants'];

const refuse = (reason: string) => new AzureFailure('refused', `Nothing was sent: ${reason}.`);

function encodeSegment(segment: string): string {
  if (/^[.\s]*$/.test(segment)) throw refuse('a part of the id is empty, or only dots');
  if (BARRED.test(segment)) throw refuse('a name in the id holds /, \\, ?, % or a control character');
  return encodeURIComponent(segment);
}

/** The segments of a resource's or scope's id. The tenant scope, `/`, has none. */
export function parseId(id: string): string[] {
  const path = id.replace(/^\/|\/$/g, '');
  const segments = path ? path.split('/') : [];
  if (path && !ROOTS.includes(segments[0]?.toLowerCase() ?? ''))
    throw refuse('a resource id starts with /subscriptions/ or /providers/');
  segments.forEach(encodeSegment);
  if (segments.length % 2) throw refuse('every type in a resource id needs a name after it');
  return segments;
}

export interface ResourceType {
  subscriptionId?: string;
  namespace: string;
  /** The type and its parents, outermost first. */
  types: string[];
}

/** An extension resource has the type that follows the last `providers`. Undefined for a scope such as a group. */
export function resourceTypeOf(segments: readonly string[]): ResourceType | undefined {
  const at = segments.findLastIndex((segment, index) => index % 2 === 0 && segment.toLowerCase() === 'providers');
  const [namespace, ...rest] = segments.slice(at + 1);
  if (at < 0 || !namespace) return undefined;
  const subscriptionId = segments[0]?.toLowerCase() === 'subscriptions' ? segments[1] : undefined;
  return { subscriptionId, namespace, types: rest.filter((_, index) => index % 2 === 0) };
}

/** Each segment stays one segment, whatever it holds. */
export const armPath = (cloud: Cloud, segments: readonly string[]): string =>
  `${cloud.arm}/${segments.map(encodeSegment).join('/')}`;

export function armUrl(cloud: Cloud, segments: readonly string[], apiVersion: string, filter?: string): string {
  if (!/^\w[\w.-]{0,63}$/.test(apiVersion)) throw refuse('an API version looks like 2024-01-01 or 2024-01-01-preview');
  if (filter && /\p{Cs}/u.test(filter)) throw refuse('the name is not valid text');
  const filtered = filter ? `&$filter=${encodeURIComponent(filter)}` : '';
  return new URL(`${armPath(cloud, segments)}?api-version=${apiVersion}${filtered}`).href;
}

/** An address that Azure returned, made absolute; undefined unless it is on the cloud's Resource Manager. */
export function onArm(cloud: Cloud, address: string): string | undefined {
  if (!URL.canParse(address, cloud.arm)) return undefined;
  const { href } = new URL(address, cloud.arm);
  // Stricter than comparing origins, which would let a user name or a blob: address through.
  return href.startsWith(`${cloud.arm}/`) ? href : undefined;
}
