import type { ReactNode } from 'react';
import { Tabs, type TabSpec } from '../components/index.ts';
import { showTab, useLayout, type Pane } from '../state/index.ts';

interface Props {
  pane: Pane;
  label: string;
  /** The first is the one that is open until another is chosen. */
  tabs: [TabSpec, ...TabSpec[]];
  /** Given the open tab's id, what stays mounted from tab to tab. */
  children?: (selected: string) => ReactNode;
}

export function PaneTabs({ pane, label, tabs, children }: Props) {
  const chosen = useLayout((state) => state.tabs[pane]);
  const selected = (tabs.find((tab) => tab.id === chosen) ?? tabs[0]).id;
  return (
    <Tabs label={label} tabs={tabs} selected={selected} onSelect={(id) => showTab(pane, id)}>
      {children?.(selected)}
    </Tabs>
  );
}
