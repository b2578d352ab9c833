import { lazy } from 'react';
import type { Feature } from '../feature.ts';

const Compare = lazy(() => import('./Compare.tsx'));

export default {
  order: 32,
  useResultTabs: () => [{ id: 'compare', label: 'Compare', order: 40, content: <Compare /> }],
} satisfies Feature;
