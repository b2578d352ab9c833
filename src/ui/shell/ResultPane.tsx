import type { TabSpec } from '../components/index.ts';
import { ResultEditor } from '../result/ResultEditor.tsx';
import { features } from './features.ts';
import { PaneTabs } from './PaneTabs.tsx';

export function ResultPane() {
  const tabs: [TabSpec, ...TabSpec[]] = [
    { id: 'evaluated', label: 'Evaluated', order: 10, content: null },
    ...features().flatMap((feature) => feature.useResultTabs?.() ?? []),
  ];
  return (
    <PaneTabs pane="result" label="Result" tabs={tabs}>
      {(selected) => (
        <div className="editor-host" inert={selected !== 'evaluated'}>
          <ResultEditor />
        </div>
      )}
    </PaneTabs>
  );
}
