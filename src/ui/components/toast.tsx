import { create } from 'zustand';
import { Notice, type Tone } from './messages.tsx';
import { Button } from './Button.tsx';

interface Toast {
  message: string;
  tone: Tone;
  action?: { label: string; onAction: () => void };
}

const SHOWN_MILLISECONDS = 5000;

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

const dismiss = (gone: Toast) => useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((one) => one !== gone) }));

/** A short message in the corner. An error stays until it is dismissed. */
export function toast(message: string, tone: Tone = 'success', action?: Toast['action']): void {
  const added = { message, tone, action };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((one) => one.message !== message).slice(-2), added],
  }));
  if (tone !== 'error') setTimeout(() => dismiss(added), action ? 2 * SHOWN_MILLISECONDS : SHOWN_MILLISECONDS);
}

export function Toasts() {
  const toasts = useToasts((state) => state.toasts);
  return (
    // The attribute keeps toasts readable and clickable while a dialog is open.
    <section className="toasts" aria-label="Notifications" aria-live="polite" data-react-aria-top-layer>
      {toasts.map((shown) => {
        const act = () => {
          dismiss(shown);
          shown.action?.onAction();
        };
        const button = shown.action && (
          <Button small onPress={act}>
            {shown.action.label}
          </Button>
        );
        return (
          <Notice key={shown.message} tone={shown.tone} actions={button} onDismiss={() => dismiss(shown)}>
            {shown.message}
          </Notice>
        );
      })}
    </section>
  );
}
