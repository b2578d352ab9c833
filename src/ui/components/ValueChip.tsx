import type { Provenance, ValueView } from '../../engine/index.ts';

export type ValueKind = Provenance | 'unknown' | 'error' | 'skipped';

export const VALUE_KINDS: Record<ValueKind, string> = {
  unknown: 'Cannot be known here. What is left of the expression is shown.',
  predicted: 'Declared in the template. Azure may answer differently.',
  live: 'Read from Azure.',
  current: 'Read from Azure. This deployment may change it.',
  mocked: 'Typed in as a mock.',
  secret: 'Comes from a secure parameter or a list*() call.',
  error: 'Could not be evaluated.',
  skipped: 'Not deployed.',
};

/** Names a kind of value in its colour, so that colour is never the only sign. */
export function KindTag({ kind }: { kind: ValueKind }) {
  return (
    <span className={`kind-tag kind-${kind}`} title={VALUE_KINDS[kind]}>
      {kind}
    </span>
  );
}

/** A value on one line, tagged when it is not a plain, known one. */
export function ValueChip({ value }: { value: ValueView }) {
  const { type, preview, provenance, reason } = value;
  const kinds: ValueKind[] = type === 'unknown' || type === 'error' ? [type, ...provenance] : provenance;
  return (
    <span className="value-chip">
      <span className={`value-text value-${type} ${kinds[0] ? `kind-${kinds[0]}` : ''}`} title={reason ?? preview}>
        {preview}
      </span>
      {kinds.map((kind) => (
        <KindTag key={kind} kind={kind} />
      ))}
    </span>
  );
}
