import { useEffect, useState } from 'react';
import type { BicepSources } from '../../workspace/bicep/protocol.ts';
import { Select } from '../components/index.ts';
import { CodeEditor } from '../editor/CodeEditor.tsx';
import type { CodeEditorInstance } from '../editor/monaco.ts';
import './bicep.css';
import { CompileStatus } from './CompileStatus.tsx';
import { bicepModel } from './models.ts';
import { ConsentNotice, FailureNotice, HowToCompile, useAwaitsConsent } from './notices.tsx';
import { isServedLocally, showBicep, useBicep } from './state.ts';

const OPTIONS = {
  placeholder: 'Paste Bicep here.',
  readOnlyMessage: { value: 'To edit Bicep, run `arm-playground serve` on your computer.' },
};

export function BicepPane({ sources }: { sources: BicepSources }) {
  const [editor, setEditor] = useState<CodeEditorInstance>();
  const shown = useBicep((state) => state.shown);
  const revealed = useBicep((state) => state.revealed);
  const awaitsConsent = useAwaitsConsent();
  const paths = sources.files.map((file) => file.path);
  const path = paths.find((candidate) => candidate === shown) ?? sources.entry;
  const model = bicepModel(path);
  const isLocal = isServedLocally();

  useEffect(() => {
    if (!editor || !revealed) return;
    useBicep.setState({ revealed: undefined });
    editor.layout();
    editor.setSelection(revealed);
    editor.revealRangeInCenterIfOutsideViewport(revealed);
    editor.focus();
  }, [editor, revealed]);

  return (
    <>
      {isLocal ? awaitsConsent && <ConsentNotice /> : <HowToCompile />}
      <FailureNotice />
      <div className="editor-host">
        {model && (
          <CodeEditor model={model} label="Bicep editor" readOnly={!isLocal} options={OPTIONS} onMount={setEditor} />
        )}
      </div>
      <div className="bicep-bar">
        <Select
          label="Bicep file"
          value={path}
          options={paths.map((value) => ({ value, label: value }))}
          onChange={(file) => showBicep(file)}
        />
        {isLocal && !awaitsConsent && <CompileStatus sources={sources} />}
      </div>
    </>
  );
}
