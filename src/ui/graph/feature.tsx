import { lazy } from 'react';
import type { Feature } from '../feature.ts';

const Graph = lazy(() => import('./Graph.tsx'));

export default {
  order: 31,
  useResultTabs: () => [{ id: 'graph', label: 'Graph', order: 30, content: <Graph /> }],
} satisfies Feature;
