import type { ReactNode } from 'react';
import { Tabs, type TabSpec } from '../components/index.ts';
import { showTab, useLayout, type Pane } from '../state/index.ts';

interface Props {
  pane: Pane;
  label: string;
  /** The first is the one that is open until another is chosen. */
  tabs: [TabSpec, ...TabSpec[]];
  trailing?: ReactNode;
  /** Given the open tab's id, what stays mounted from tab to tab. */
  children?: (selected: string) => ReactNode;
}

export function PaneTabs({ pane, label, tabs, trailing, children }: Props) {
  const chosen = useLayout((state) => state.tabs[pane]);
  const selected = (tabs.find((tab) => tab.id === chosen) ?? tabs[0]).id;
  return (
    <Tabs label={label} tabs={tabs} selected={selected} trailing={trailing} onSelect={(id) => showTab(pane, id)}>
      {children?.(selected)}
    </Tabs>
  );
}
