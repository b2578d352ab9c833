import { useShallow } from 'zustand/react/shallow';
import { DEFAULT_PARAMETERS_PATH } from '../../engine/index.ts';
import { Notice, toast, type TabSpec } from '../components/index.ts';
import { ContextForm } from '../context/ContextForm.tsx';
import { SourceEditor } from '../editor/SourceEditor.tsx';
import { getWorkspace, putFile, removeFile, sourceFiles, tabOfFile, useWorkspace } from '../state/index.ts';
import { features } from './features.ts';
import { PaneTabs } from './PaneTabs.tsx';
import { useTemplateLock } from './slots.tsx';

function closeFile(path: string): void {
  const file = getWorkspace().files.find((file) => file.path === path);
  removeFile(path);
  if (file) toast(`Removed ${path}.`, 'info', { label: 'Undo', onAction: () => putFile(file) });
}

export function InputPane() {
  const paths = useWorkspace(useShallow((state) => sourceFiles(state.workspace).map((file) => file.path)));
  const [templatePath = '', , ...linkedPaths] = paths;
  const lock = useTemplateLock();
  const tabs: [TabSpec, ...TabSpec[]] = [
    { id: 'template', label: 'Template', order: 10, content: lock && <Notice>{lock}</Notice> },
    { id: 'parameters', label: 'Parameters', order: 20, content: null },
    { id: 'context', label: 'Context', order: 30, content: <ContextForm /> },
    ...linkedPaths.map((path) => ({
      id: tabOfFile(path),
      label: path,
      order: 40,
      content: null,
      onClose: () => closeFile(path),
    })),
    ...features().flatMap((feature) => feature.useInputTabs?.() ?? []),
  ];

  return (
    <PaneTabs pane="input" label="Input" tabs={tabs}>
      {(selected) => {
        const shown = paths.find((path) => tabOfFile(path) === selected);
        const path = shown ?? templatePath;
        const label = path === templatePath ? 'Template' : path === DEFAULT_PARAMETERS_PATH ? 'Parameters' : path;
        return (
          <div className="editor-host" inert={shown === undefined}>
            <SourceEditor path={path} label={`${label} editor`} readOnly={path === templatePath && Boolean(lock)} />
          </div>
        );
      }}
    </PaneTabs>
  );
}
