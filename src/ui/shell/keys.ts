import { wrapLines } from '../editor/CodeEditor.tsx';
import { stepInstance } from '../trace/Stepper.tsx';

/** Where the keyboard lands in a pane: the first of these that it shows. */
const LANDINGS = [
  '.monaco-editor [role=textbox], .monaco-editor textarea.inputarea',
  '[role=tree]',
  '.problem-message',
  '[role=tab][aria-selected=true]',
];

const isShown = (element: Element) => element.checkVisibility({ visibilityProperty: true });

function landingIn(pane: Element): HTMLElement | undefined {
  return LANDINGS.flatMap((selector) => [...pane.querySelectorAll<HTMLElement>(selector)]).find(isShown);
}

/** Tab indents inside an editor, so there has to be another way out of it. */
function movePane(by: 1 | -1): void {
  const panes = [...document.querySelectorAll('.toolbar, .pane, .pane-switch')].flatMap((pane) => {
    const landing = landingIn(pane) ?? [...pane.querySelectorAll('button')].find(isShown);
    return landing ? [{ pane, landing }] : [];
  });
  const from = panes.findIndex(({ pane }) => pane.contains(document.activeElement));
  panes.at((Math.max(from, 0) + by) % panes.length)?.landing.focus();
}

export function listenForKeys(): void {
  addEventListener(
    'keydown',
    (event) => {
      if (event.ctrlKey || event.metaKey || document.querySelector('.dialog')) return;
      const by = event.shiftKey ? -1 : 1;
      if (event.key === 'F6') movePane(by);
      else if (event.key === 'F7') stepInstance(by);
      else if (event.altKey && event.code === 'KeyZ') wrapLines.set(!wrapLines.get());
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
