import { FileOutput } from 'lucide-react';
import { lazy } from 'react';
import type { Feature } from '../feature.ts';
import { openResolvedTemplate, useResolving } from './state.ts';

const WhatIfPane = lazy(() => import('./WhatIfPane.tsx'));
const ResolvedDialog = lazy(() => import('./ResolvedDialog.tsx'));

function Overlays() {
  return useResolving((state) => state.dialogOpen) && <ResolvedDialog />;
}

export default {
  order: 70,
  useMenuItems: () => [
    { id: 'resolved', label: 'Export the resolved template…', icon: FileOutput, onAction: openResolvedTemplate },
  ],
  useResultTabs: () => [{ id: 'what-if', label: 'What-if', order: 70, content: <WhatIfPane /> }],
  Overlays,
} satisfies Feature;
