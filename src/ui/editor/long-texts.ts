import { useCallback, useSyncExternalStore } from 'react';
import type { monaco, TextModel } from './monaco.ts';

/** From about here, a search of the whole text takes longer than a frame. */
const LONG_TEXT_CHARACTERS = 200_000;
const PAUSE_MILLISECONDS = 1000;

const isLong = (model: TextModel) => !model.isDisposed() && model.getValueLength() > LONG_TEXT_CHARACTERS;

export function useIsLong(model: TextModel): boolean {
  const subscribe = useCallback(
    (notify: () => void) => {
      const listener = model.onDidChangeContent(notify);
      return () => listener.dispose();
    },
    [model],
  );
  return useSyncExternalStore(subscribe, () => isLong(model));
}

const lastEdits = new WeakMap<TextModel, number>();

export function noteEditsOf(model: TextModel): void {
  model.onDidChangeContent(({ isFlush }) => lastEdits.set(model, isFlush ? -Infinity : performance.now()));
}

/**
 * Monaco looks for folds again soon after each key, just when a long template's result is due. This gives no folds of
 * its own, so Monaco still folds by indentation, but makes it wait until the typing has paused.
 */
export const patientFolding: monaco.languages.FoldingRangeProvider = {
  provideFoldingRanges(model, _context, token) {
    const wait = (lastEdits.get(model) ?? -Infinity) + PAUSE_MILLISECONDS - performance.now();
    if (wait <= 0 || !isLong(model)) return undefined;
    // An answer to a request that was withdrawn would set off the search all the same.
    return new Promise((resolve) => setTimeout(() => token.isCancellationRequested || resolve(undefined), wait));
  },
};
