import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { Button, EmptyState, Notice } from '../components/index.ts';
import { evaluateAgain, useEvaluation } from '../state/index.ts';
import { Problem } from './Problem.tsx';
import './problems.css';

/** The list is drawn again on every key press, so a long one is drawn in parts. */
const PAGE_SIZE = 25;

export function Problems() {
  const diagnostics = useEvaluation((state) => state.diagnostics);
  const failure = useEvaluation((state) => state.failure);
  const evaluated = useEvaluation((state) => state.summary?.evaluated);
  const [listed, setListed] = useState(PAGE_SIZE);

  if (failure) {
    const retry = (
      <Button small onPress={evaluateAgain}>
        Try again
      </Button>
    );
    return (
      <Notice tone="error" actions={retry}>
        The evaluation failed: {failure}
      </Notice>
    );
  }
  if (diagnostics.length === 0) {
    return evaluated ? (
      <EmptyState icon={CircleCheck} title="No problems" />
    ) : (
      <EmptyState title="Problems appear here">Each says what Azure would refuse, and what to do about it.</EmptyState>
    );
  }
  return (
    <>
      <ul className="problems" aria-label="Problems">
        {diagnostics.slice(0, listed).map((diagnostic, index) => (
          <Problem key={index} diagnostic={diagnostic} />
        ))}
      </ul>
      {diagnostics.length > listed && (
        <Button variant="quiet" onPress={() => setListed(listed + PAGE_SIZE)}>
          Show more ({diagnostics.length - listed} left)
        </Button>
      )}
    </>
  );
}
