import { FilePlus, Moon, Sun } from 'lucide-react';
import { workspaceOf } from '../../workspace/workspace.ts';
import { IconButton, Menu } from '../components/index.ts';
import { EXAMPLES } from '../examples/examples.ts';
import { replaceWorkspace, toggleTheme, useTheme } from '../state/index.ts';
import { features } from './features.ts';
import { Slot } from './slots.tsx';

const NEW = { id: 'new', label: 'New', icon: FilePlus, onAction: () => replaceWorkspace(workspaceOf(''), 'example') };

const EXAMPLE_SECTIONS = EXAMPLES.map((section) =>
  section.map(({ title, description, open }) => ({
    id: title,
    label: title,
    description,
    onAction: () => replaceWorkspace(open(), 'example'),
  })),
);

export function Toolbar() {
  const dark = useTheme() === 'dark';
  const added = features().map((feature) => feature.useMenuItems?.() ?? []);
  return (
    <header className="toolbar">
      <h1>
        <img src="./icon.svg" alt="" width={20} height={20} />
        <span>ARM Playground</span>
      </h1>
      <Menu label="File" sections={[[NEW], ...added]} />
      <Menu label="Examples" sections={EXAMPLE_SECTIONS} />
      <div className="toolbar-end">
        <Slot name="ToolbarItems" />
        <IconButton
          icon={dark ? Sun : Moon}
          label={`Switch to the ${dark ? 'light' : 'dark'} theme`}
          onPress={toggleTheme}
        />
      </div>
    </header>
  );
}
