import type { Declared, SourceValue } from '../../engine/index.ts';
import { VALUE_KINDS } from '../components/index.ts';
import { JSON_LANGUAGE } from '../editor/languages.ts';
import { rangeIn } from '../editor/models.ts';
import type { monaco } from '../editor/monaco.ts';
import { analysisAt, placeOf, signatureOf } from './ask.ts';
import { code, plain } from './markdown.ts';
import { absenceAt, valueAt } from './step-at.ts';

const ESCAPE =
  '`[[` keeps this string from being evaluated here. Azure drops the first bracket and passes the rest on as text, ' +
  'for whatever reads it next: a policy rule, or a nested template with the outer scope.';

const MOST_LINES = 40;
/** A hover opens where its range starts, which in a long expression may be out of view. */
const FARTHEST_START = 120;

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
    const place = placeOf(model, position);
    const [analysis, found] = await Promise.all([analysisAt(model, position), valueAt(place)]);
    if (!analysis) return undefined;
    const { kind, named, range } = analysis;
    if (kind === 'escape') return { range: rangeIn(model, range), contents: [{ value: ESCAPE }] };
    const outcome = found ? describeValue(found) : plain((await absenceAt(place))?.reason ?? '');
    if (model.isDisposed()) return undefined;
    const described = named.filter(({ parameters, type, description }) => parameters ?? type ?? description);
    const isNear = found && place.offset - found.span.start < FARTHEST_START;
    return {
      range: rangeIn(model, isNear ? found.span : range),
      contents: [outcome, ...described.map(describe)].map((value) => ({ value })),
    };
  },
};
