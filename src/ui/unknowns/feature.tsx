import { lazy } from 'react';
import type { Feature } from '../feature.ts';
import { useEvaluation } from '../state/index.ts';

const Unknowns = lazy(() => import('./Unknowns.tsx'));

export default {
  order: 20,
  useBottomTabs() {
    const badge = useEvaluation((state) => state.needs.filter(({ status }) => status !== 'answered').length);
    return [{ id: 'unknowns', label: 'Unknowns', order: 20, badge, badgeTone: 'warning', content: <Unknowns /> }];
  },
} satisfies Feature;
