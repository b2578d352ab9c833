import type { Diagnostic } from '../../engine/index.ts';
import { Button } from '../components/index.ts';
import { rangeIn } from '../editor/models.ts';
import type { Feature } from '../feature.ts';
import { getWorkspace, setSelection, useWorkspace } from '../state/index.ts';
import { BicepPane } from './BicepPane.tsx';
import { startCompiling } from './compile.ts';
import { registerBicep } from './language.ts';
import { placesOf, startBicepMarkers } from './markers.ts';
import { bicepModel, startBicepModels } from './models.ts';
import { PastedBicepBanner } from './notices.tsx';
import { restoreOpenedFiles } from './opened-files.ts';
import { leaveBicep, startAdopting } from './sources.ts';
import { BICEP_TAB, errorsIn, showBicep, useBicep, useSources } from './state.ts';

function GoToBicep({ diagnostic }: { diagnostic: Diagnostic }) {
  const [place] = useSources() ? placesOf([diagnostic]) : [];
  const model = place && bicepModel(place.file);
  if (!place || !model) return null;
  const range = rangeIn(model, place);
  const go = () => {
    setSelection({ file: diagnostic.file, offset: diagnostic.start, instance: diagnostic.instance });
    showBicep(place.file, range);
  };
  return (
    <Button small onPress={go}>
      Go to {place.declaration} in {place.file}:{range.startLineNumber}
    </Button>
  );
}

/** A workspace with Bicep opens at its Bicep, unless it points at something else. */
function openAtBicep(): void {
  const { bicep, selection } = getWorkspace();
  if (bicep && !selection) showBicep();
}

export default {
  order: 5,
  restore: restoreOpenedFiles,
  setUpMonaco: registerBicep,
  start() {
    startBicepModels();
    startBicepMarkers();
    startCompiling();
    startAdopting();
    openAtBicep();
    useWorkspace.subscribe(({ generation }, before) => generation !== before.generation && openAtBicep());
  },
  Banners: PastedBicepBanner,
  ProblemActions: GoToBicep,
  useInputTabs() {
    const sources = useSources();
    const badge = useBicep((state) => errorsIn(state.problems).length);
    if (!sources) return [];
    return [
      { id: BICEP_TAB, label: 'Bicep', order: 5, badge, badgeTone: 'error', content: <BicepPane sources={sources} /> },
    ];
  },
  useTemplateLock() {
    const entry = useWorkspace((state) => state.workspace.bicep?.entry);
    return (
      entry && (
        <>
          Compiled from {entry}.{' '}
          <Button variant="link" onPress={() => leaveBicep()}>
            Drop the Bicep and edit this JSON
          </Button>
        </>
      )
    );
  },
} satisfies Feature;
