import { Contained, Toasts } from '../components/index.ts';
import { Panes } from './Panes.tsx';
import { PaneSwitch } from './PaneSwitch.tsx';
import './shell.css';
import { Slot } from './slots.tsx';
import { Toolbar } from './Toolbar.tsx';

export function App() {
  return (
    <div className="app">
      <Contained>
        <Toolbar />
      </Contained>
      <main>
        <div className="banners">
          <Contained>
            <Slot name="Banners" />
          </Contained>
          <Contained>
            <Slot name="Overlays" />
          </Contained>
        </div>
        <Panes />
        <PaneSwitch />
      </main>
      <Toasts />
    </div>
  );
}
