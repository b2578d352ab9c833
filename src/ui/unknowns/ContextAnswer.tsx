import { Pin } from 'lucide-react';
import { useState, type FormEvent } from 'react';
import type { Context } from '../../engine/index.ts';
import { Button, TextField } from '../components/index.ts';
import { setContext } from '../state/index.ts';
import { keepKeyboardInList } from './editing.ts';

const PINS: Partial<Record<keyof Context, { label: string; value: () => string }>> = {
  utcNow: { label: 'Pin now', value: () => new Date().toISOString() },
  newGuid: { label: 'Pin new', value: () => crypto.randomUUID() },
};

/** Sets the field only when asked to, because the row goes away as soon as it has a value. */
export function ContextAnswer({ field, label }: { field: keyof Context; label: string }) {
  const [text, setText] = useState('');
  const pin = PINS[field];
  function answer(value: string) {
    keepKeyboardInList();
    setContext({ [field]: value });
  }
  if (pin) {
    return (
      <Button small icon={Pin} onPress={() => answer(pin.value())}>
        {pin.label}
      </Button>
    );
  }
  function submit(event: FormEvent) {
    event.preventDefault();
    answer(text.trim());
  }
  return (
    <form className="need-answer" onSubmit={submit}>
      <TextField monospace aria-label={`Value of ${label}`} placeholder="value" value={text} onChange={setText} />
      <Button small type="submit" isDisabled={!text.trim()}>
        Set
      </Button>
    </form>
  );
}
