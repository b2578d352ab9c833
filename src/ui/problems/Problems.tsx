import { Button, EmptyState, Notice, ToneIcon } from '../components/index.ts';
import { ProblemActions } from '../shell/slots.tsx';
import { reveal, useEvaluation } from '../state/index.ts';

export function Problems() {
  const diagnostics = useEvaluation((state) => state.diagnostics);
  const failure = useEvaluation((state) => state.failure);
  if (failure) return <Notice tone="error">{failure}</Notice>;
  if (diagnostics.length === 0) return <EmptyState title="No problems" />;
  return (
    <ul aria-label="Problems">
      {diagnostics.map((diagnostic, index) => (
        <li key={index}>
          <ToneIcon tone={diagnostic.severity} />
          <Button variant="link" onPress={() => reveal(diagnostic, { instance: diagnostic.instance })}>
            {diagnostic.message}
          </Button>
          <ProblemActions diagnostic={diagnostic} />
        </li>
      ))}
    </ul>
  );
}
