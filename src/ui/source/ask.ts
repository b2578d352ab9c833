import type { Analysis, Declared } from '../../engine/index.ts';
import { fileOfModel } from '../editor/models.ts';
import type { monaco, TextModel } from '../editor/monaco.ts';
import { analyse } from '../state/index.ts';

export const placeOf = (model: TextModel, position: monaco.IPosition) => ({
  file: fileOfModel(model) ?? '',
  offset: model.getOffsetAt(position),
});

/** Nothing when the worker was stopped, or the file was closed meanwhile. */
export async function analysisAt(model: TextModel, position: monaco.IPosition): Promise<Analysis | undefined> {
  const { file, offset } = placeOf(model, position);
  const analysis = await analyse(file, offset).catch(() => undefined);
  return model.isDisposed() ? undefined : analysis;
}

export const signatureOf = ({ name, parameters, type }: Declared): string =>
  parameters ? `${name}(${parameters.join(', ')})` : type ? `${name}: ${type}` : name;
