import { X } from 'lucide-react';
import { Suspense, useId, type ComponentProps, type ReactNode } from 'react';
import { Tabs as AriaTabs, Tab, TabList } from 'react-aria-components';
import { IconButton } from './Button.tsx';
import { Contained } from './messages.tsx';

export interface TabSpec {
  id: string;
  label: string;
  /** Default: 100. */
  order?: number;
  /** A count beside the label. Zero is not shown. */
  badge?: number;
  badgeTone?: 'error' | 'warning';
  /** Mounted only while the tab is open, so it may be a `lazy()` component. It fills a scrolling flex column. */
  content: ReactNode;
  /** Shown at the end of the tab bar while the tab is open. */
  actions?: ReactNode;
  /** Gives the open tab a close button. */
  onClose?: () => void;
}

export interface TabsProps {
  label: string;
  tabs: TabSpec[];
  selected: string;
  onSelect: (id: string) => void;
  /** Shown at the end of the tab bar whichever tab is open. */
  trailing?: ReactNode;
  /** Stays mounted inside the panel whichever tab is open, so that an editor keeps its state. */
  children?: ReactNode;
}

export function Tabs({ label, tabs, selected, onSelect, trailing, children }: TabsProps) {
  const open = tabs.find((tab) => tab.id === selected);
  // One panel serves every tab, where the library expects a panel, and an id, for each.
  // The library's panel would also search itself for something to focus whenever an editor in it drew a line.
  const panelId = useId();
  return (
    <div className="tabs">
      <div className="tab-bar">
        {/* Whatever is inside this is mounted a second time, out of sight, for the library to find the tabs. */}
        <AriaTabs className="tab-choice" selectedKey={selected} onSelectionChange={(id) => onSelect(String(id))}>
          <TabList aria-label={label} className="tab-list">
            {tabs
              .toSorted((a, b) => (a.order ?? 100) - (b.order ?? 100))
              .map(({ id, label, badge, badgeTone }) => (
                <Tab
                  key={id}
                  id={id}
                  className="tab"
                  render={(props) => <div {...(props as ComponentProps<'div'>)} aria-controls={panelId} />}
                >
                  <span className="tab-label">{label}</span>
                  {badge ? <span className={`badge ${badgeTone ? `tone-${badgeTone}` : ''}`}>{badge}</span> : null}
                </Tab>
              ))}
          </TabList>
        </AriaTabs>
        {open?.onClose && <IconButton small icon={X} label={`Close ${open.label}`} onPress={open.onClose} />}
        <div className="tab-actions">
          {open?.actions}
          {trailing}
        </div>
      </div>
      <div
        id={panelId}
        role="tabpanel"
        aria-label={open?.label}
        className="tab-panel"
        tabIndex={children ? undefined : 0}
      >
        <Contained key={selected}>
          <Suspense>{open?.content}</Suspense>
        </Contained>
        {children}
      </div>
    </div>
  );
}
