import { lazy, type ComponentType } from 'react';
import { PARKED_KEY, tabHas, useSession } from '../account/state.ts';
import type { Feature } from '../feature.ts';

/** A part that is neither loaded nor shown while signed out. */
function signedIn<Props extends object>(pick: (parts: typeof import('./signed-in.ts')) => ComponentType<Props>) {
  const Part = lazy(async () => ({ default: pick(await import('./signed-in.ts')) }));
  return function SignedIn(props: Props) {
    return useSession() && <Part {...props} />;
  };
}

export default {
  // First, because a workspace that was parked for a sign-in is newer than the link or draft it began as.
  order: 1,
  restore: async () =>
    tabHas(PARKED_KEY) ? (await import('../account/parked-workspace.ts')).unparkWorkspace() : undefined,
  ToolbarItems: signedIn((parts) => parts.LiveStatus),
  Banners: signedIn((parts) => parts.LiveBanners),
  Overlays: signedIn((parts) => parts.ConsentDialog),
  NeedActions: signedIn((parts) => parts.LiveNeedActions),
} satisfies Feature;
