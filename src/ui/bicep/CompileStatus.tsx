import type { BicepSources } from '../../workspace/bicep/protocol.ts';
import { Button, ToneIcon } from '../components/index.ts';
import { addFile, missingFiles } from './sources.ts';
import { errorsIn, rangeOf, showBicep, useBicep } from './state.ts';

/** One line of fixed height, so that the editor does not move as errors come and go. */
export function CompileStatus({ sources }: { sources: BicepSources }) {
  const isCurrent = useBicep((state) => state.compiled === sources);
  const failure = useBicep((state) => state.failure);
  const [error] = errorsIn(useBicep((state) => state.problems));
  const [missing] = error ? missingFiles(sources) : [];

  return (
    <div className="bicep-status" role="status" aria-label="Bicep compiler" aria-busy={!isCurrent}>
      {(error ?? failure) && <ToneIcon tone="error" />}
      {error && missing ? (
        <Button variant="link" onPress={() => addFile(missing)}>
          Not compiled: add {missing}
        </Button>
      ) : error ? (
        <Button variant="link" onPress={() => showBicep(error.file, rangeOf(error))}>
          Not compiled: {error.file}:{error.line} {error.message}
        </Button>
      ) : failure ? (
        'Not compiled'
      ) : isCurrent ? (
        'Compiled'
      ) : (
        'Compiling…'
      )}
    </div>
  );
}
