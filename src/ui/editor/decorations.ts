import type { CodeEditorInstance, monaco } from './monaco.ts';

export type Decoration = monaco.editor.IModelDeltaDecoration;

export interface Decorations {
  /** Whether these are the ones in place. Those in place have moved with each edit since they were set. */
  are(wanted: readonly Decoration[]): boolean;
  /** Replaces those in place. */
  set(wanted: readonly Decoration[]): void;
}

/**
 * A set of decorations in an editor. Monaco draws every line in view again when any is set, even to what it was, and
 * after most key presses they are what they were. So this leaves equal ones alone.
 */
export function decorationsIn(editor: CodeEditorInstance): Decorations {
  const collection = editor.createDecorationsCollection();
  const looksOf = (decorations: readonly Decoration[]) => JSON.stringify(decorations.map(({ options }) => options));
  let looks = looksOf([]);

  function are(wanted: readonly Decoration[]): boolean {
    const placed = collection.getRanges();
    const isInPlace = ({ range }: Decoration, at: number) => placed[at]!.equalsRange(range);
    return wanted.length === placed.length && wanted.every(isInPlace) && looksOf(wanted) === looks;
  }

  return {
    are,
    set(wanted) {
      if (are(wanted)) return;
      collection.set(wanted);
      looks = looksOf(wanted);
    },
  };
}
