import type { Declared, SourceValue } from '../../engine/index.ts';
import { VALUE_KINDS } from '../components/index.ts';
import { JSON_LANGUAGE } from '../editor/languages.ts';
import { rangeIn } from '../editor/models.ts';
import type { monaco } from '../editor/monaco.ts';
import { getWorkspace, query } from '../state/index.ts';
import { analysisAt, placeOf, signatureOf } from './ask.ts';
import { code, plain } from './markdown.ts';

const ESCAPE =
  '`[[` keeps this string from being evaluated here. Azure drops the first bracket and passes the rest on as text, ' +
  'for whatever reads it next: a policy rule, or a nested template with the outer scope.';

const MOST_LINES = 40;

function describeValue({ value, instanceCount, instanceLabel }: SourceValue): string {
  const { type, preview, full = preview, provenance, reason } = value;
  const lines = full.split('\n');
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), '// The trace has the rest.'] : lines;
  const place = instanceLabel && ` in ${instanceLabel}${instanceCount > 1 ? ` (one of ${instanceCount})` : ''}`;
  return [
    `**${type}**${place && ` ${plain(place)}`}`,
    type === 'error' ? plain(preview) : code(shown.join('\n'), type === 'unknown' ? undefined : JSON_LANGUAGE),
    ...(reason ? [plain(reason)] : []),
    ...provenance.map((kind) => `**${kind}** ${plain(VALUE_KINDS[kind])}`),
  ].join('\n\n');
}

const describe = (declared: Declared): string =>
  `${code(signatureOf(declared))}\n\n${plain(declared.description ?? '')}`;

export const hoverProvider: monaco.languages.HoverProvider = {
  async provideHover(model, position) {
    const [analysis, found] = await Promise.all([
      analysisAt(model, position),
      query('valueAt', placeOf(model, position), getWorkspace().selection).catch(() => undefined),
    ]);
    if (!analysis) return undefined;
    const named = analysis.named.filter(({ parameters, type, description }) => parameters ?? type ?? description);
    const parts = analysis.kind === 'escape' ? [ESCAPE] : named.map(describe);
    return {
      range: rangeIn(model, found?.span ?? analysis.range),
      contents: [...(found ? [describeValue(found)] : []), ...parts].map((value) => ({ value })),
    };
  },
};
