import { useState, type KeyboardEvent } from 'react';
import { evaluateInConsole, useConsole } from './state.ts';

const setTyped = (typed: string) => useConsole.setState({ typed });

/** The field in which an expression is typed. The arrow keys go through the history, and back to what was typed. */
export function Prompt() {
  const typed = useConsole((state) => state.typed);
  const history = useConsole((state) => state.history);
  const [recalled, setRecalled] = useState(-1);
  const text = history[recalled]?.expression ?? typed;

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'ArrowUp') setRecalled(Math.min(recalled + 1, history.length - 1));
    else if (event.key === 'ArrowDown') setRecalled(Math.max(recalled - 1, -1));
    else if (event.key === 'Enter') {
      evaluateInConsole(text);
      setRecalled(-1);
      setTyped('');
    } else return;
    event.preventDefault();
  }

  return (
    <input
      className="input mono"
      aria-label="Expression"
      placeholder="Type an expression and press Enter"
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      value={text.replace(/\s*\n\s*/g, ' ')}
      onKeyDown={onKeyDown}
      onChange={(event) => {
        setRecalled(-1);
        setTyped(event.target.value);
      }}
    />
  );
}
