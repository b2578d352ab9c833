import { useMemo } from 'react';
import { EmptyState, Notice } from '../components/index.ts';
import { useEvaluation, useWorkspace } from '../state/index.ts';
import { Stepper } from './Stepper.tsx';
import { TraceTree } from './TraceTree.tsx';

export function TracePane() {
  const trace = useEvaluation((state) => state.trace);
  const stale = useEvaluation((state) => state.stale);
  const generation = useWorkspace((state) => state.generation);
  const target = useMemo(() => ({ selection: trace?.selection }), [trace]);
  const inspection = trace?.inspection;
  const { root, span, note, instanceLabel } = inspection ?? {};

  return (
    <>
      <div className="tab-bar">
        <h2 className="pane-title">Trace</h2>
        <div className="tab-actions">
          {inspection && stale && <span className="muted">stale</span>}
          {inspection && !stale && inspection.instanceCount > 1 && <Stepper inspection={inspection} />}
        </div>
      </div>
      <div className="tab-panel trace-panel" inert={stale && root !== undefined}>
        {instanceLabel && <p className="trace-instance">{instanceLabel}</p>}
        {note && root && <Notice>{note}</Notice>}
        {inspection && root ? (
          <TraceTree
            key={`${generation} ${span?.file} ${span?.start}`}
            target={target}
            root={root}
            focus={inspection.focus}
          />
        ) : note ? (
          <EmptyState title="Not evaluated">{note}</EmptyState>
        ) : stale ? (
          <EmptyState title="No trace for this text">It could not be evaluated. Problems says why.</EmptyState>
        ) : (
          <EmptyState title="Nothing to trace here">
            Put the caret in an expression, or click a value in the result, to see each step that led to it.
          </EmptyState>
        )}
      </div>
    </>
  );
}
