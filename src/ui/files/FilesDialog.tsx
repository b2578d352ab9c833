import { useMemo } from 'react';
import type { TextFile } from '../../engine/index.ts';
import { isBicepParameters } from '../../workspace/bicep/locate.ts';
import { rearrange } from '../../workspace/files/add.ts';
import {
  filesOf,
  isBicepTemplate,
  isMainCandidate,
  isParametersCandidate,
  suggestParameters,
  type Choice,
} from '../../workspace/files/choose.ts';
import { Button, Dialog, Select } from '../components/index.ts';
import { editWorkspace, useEvaluation, useWorkspace } from '../state/index.ts';
import { placeOf } from './address.ts';
import { LinkActions } from './LinkActions.tsx';
import { pickFiles } from './pick.ts';
import { isMissingLink, useFiles } from './state.ts';

const close = () => useFiles.setState({ isChoosing: false });

export default function FilesDialog() {
  const workspace = useWorkspace((state) => state.workspace);
  const missing = useEvaluation((state) => state.needs).filter(isMissingLink);
  const [files, choice] = useMemo(() => filesOf(workspace), [workspace]);

  const optionsOf = (chosen: string | undefined, fits: (file: TextFile) => boolean) =>
    files
      .filter((file) => file.path === chosen || fits(file))
      .map(({ path }) => ({ value: path, label: path }))
      .sort((a, b) => a.label.localeCompare(b.label));
  const fitsMain = (file: TextFile) =>
    isParametersCandidate(file) && (isBicepTemplate(choice.main) || !isBicepParameters(file.path));
  const choose = (next: Choice) => editWorkspace({ ...rearrange(workspace, files, next), selection: undefined });

  const actions = (
    <>
      <Button onPress={() => pickFiles('add')}>Add files…</Button>
      <Button onPress={() => pickFiles('add', 'folder')}>Add folder…</Button>
      <Button variant="primary" onPress={close}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Main and linked files" onClose={close} actions={actions}>
      <Select
        label="Main template"
        value={choice.main}
        options={optionsOf(choice.main, isMainCandidate)}
        onChange={(main) => choose({ main, parameters: suggestParameters(files, main) })}
      />
      <Select
        label="Parameters file"
        value={choice.parameters ?? ''}
        options={[{ value: '', label: 'None' }, ...optionsOf(choice.parameters, fitsMain)]}
        onChange={(parameters) => choose({ ...choice, parameters: parameters || undefined })}
      />
      {missing.length ? (
        <div className="field">
          <span className="field-label">Missing linked templates</span>
          <ul className="missing-links" aria-label="Missing linked templates">
            {missing.map((need) => (
              <li key={need.key}>
                <code>{placeOf(need, 'path').shown}</code>
                <LinkActions need={need} />
              </li>
            ))}
          </ul>
        </div>
      ) : (
        <p className="muted">Linked templates are found among the other files. None is missing.</p>
      )}
    </Dialog>
  );
}
