import type { ClipboardEvent } from 'react';
import { LIMITS } from '../../engine/index.ts';
import { toast } from '../components/index.ts';

const count = (characters: number) => characters.toLocaleString('en');

/** The engine would refuse such a text, but only after the editor had frozen the page to lay it out. */
export function refuseOversizedPaste(event: ClipboardEvent): void {
  const { length } = event.clipboardData.getData('text/plain');
  if (length <= LIMITS.inputSize) return;
  event.preventDefault();
  event.stopPropagation();
  toast(
    `Nothing was pasted: the text has ${count(length)} characters, and the limit on input size is ${count(LIMITS.inputSize)}.`,
    'error',
  );
}
