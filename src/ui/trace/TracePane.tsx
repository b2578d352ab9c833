import { EmptyState } from '../components/index.ts';

export function TracePane() {
  return <EmptyState title="Nothing selected">Put the caret in an expression to see how it got its value.</EmptyState>;
}
