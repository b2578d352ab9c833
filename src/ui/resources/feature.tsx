import { lazy } from 'react';
import type { Feature } from '../feature.ts';

const Resources = lazy(() => import('./Resources.tsx'));

export default {
  order: 30,
  useResultTabs: () => [{ id: 'resources', label: 'Resources', order: 20, content: <Resources /> }],
} satisfies Feature;
