import type { Need } from '../../engine/index.ts';
import { describeAddress } from '../../workspace/files/fetch.ts';
import { useWorkspace } from '../state/index.ts';

/** How to show a missing linked template, and where a file for it belongs. Neither holds a secret. */
export function placeOf({ request, holdsSecret }: Need, prefer: 'path' | 'url') {
  const place = request.kind === 'linkedTemplate' ? (request[prefer] ?? request.url ?? request.path) : undefined;
  return describeAddress(place ?? '', holdsSecret, useWorkspace.getState());
}
