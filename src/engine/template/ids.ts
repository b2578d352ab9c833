export const DEPLOYMENT_TYPE = 'microsoft.resources/deployments';
export const GROUP_TYPE = 'microsoft.resources/resourcegroups';
export const MANAGEMENT_GROUPS = '/providers/Microsoft.Management/managementGroups/';

const HYPHENATED = '[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}';
const GUID = new RegExp(`^\\s*(?:${HYPHENATED}|\\{${HYPHENATED}\\}|\\(${HYPHENATED}\\)|[\\da-f]{32})\\s*$`, 'i');

export const isGuid = (text: string): boolean => GUID.test(text);

export function segmentsOf(path: string): string[] {
  const segments = [];
  for (let start = 0, end = 0; start < path.length; start = end + 1) {
    end = path.indexOf('/', start);
    if (end < 0) end = path.length;
    if (end > start) segments.push(path.slice(start, end));
  }
  return segments;
}

/** `A.B/c/d` with `x` and `y` is `A.B/c/x/d/y`. */
export function relativeId(typeSegments: readonly string[], names: readonly string[]): string {
  let id = typeSegments[0] as string;
  for (let at = 0; at < names.length; at++) id += `/${typeSegments[at + 1]}/${names[at]}`;
  return id;
}

const GROUP_ID = /^\/subscriptions\/[^/]*\/resourceGroups\/([^/]+)$/i;
const SUBSCRIPTION = /^\/subscriptions\/[^/]*$/i;

/** The id of a resource in a scope, which is empty for the tenant. A resource group's has no `providers`. */
export function idIn(scopeId: string, typeSegments: readonly string[], names: readonly string[]): string {
  const isGroup =
    names.length === 1 &&
    typeSegments[1]?.length === 'resourceGroups'.length &&
    typeSegments.join('/').toLowerCase() === GROUP_TYPE &&
    SUBSCRIPTION.test(scopeId);
  return isGroup ? `${scopeId}/resourceGroups/${names[0]}` : `${scopeId}/providers/${relativeId(typeSegments, names)}`;
}

/** An id from its last namespace on: the type and the name, without the scope. */
export function unqualified(id: string): string {
  const [, group] = GROUP_ID.exec(id) ?? [];
  if (group) return `Microsoft.Resources/resourceGroups/${group}`;
  const at = id.toLowerCase().lastIndexOf('/providers/');
  return at < 0 ? id : id.slice(at + '/providers/'.length);
}
