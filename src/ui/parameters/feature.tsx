import { lazy } from 'react';
import type { Feature } from '../feature.ts';
import { useEvaluation } from '../state/index.ts';
import { FORM_TAB, missingIn } from './open.ts';

const ParametersForm = lazy(() => import('./ParametersForm.tsx'));

export default {
  order: 61,
  useInputTabs() {
    const badge = useEvaluation((state) => missingIn(state.needs).size);
    return [{ id: FORM_TAB, label: 'Form', order: 25, badge, badgeTone: 'warning', content: <ParametersForm /> }];
  },
} satisfies Feature;
