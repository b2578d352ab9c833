import { rangeIn } from '../editor/models.ts';
import type { monaco } from '../editor/monaco.ts';
import { analysisAt } from './ask.ts';

export const definitionProvider: monaco.languages.DefinitionProvider = {
  async provideDefinition(model, position) {
    const analysis = await analysisAt(model, position);
    const declared = analysis?.named.at(-1)?.at;
    if (!analysis || !declared) return undefined;
    return [{ uri: model.uri, range: rangeIn(model, declared), originSelectionRange: rangeIn(model, analysis.range) }];
  },
};
