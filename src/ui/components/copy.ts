import { toast } from './toast.tsx';

/** `what` names the text in the message that follows, such as `the id`. */
export function copyText(text: string, what?: string): void {
  navigator.clipboard.writeText(text).then(
    () => toast(what ? `Copied ${what}.` : 'Copied.'),
    () => toast('The browser did not allow copying. Select the text and copy it instead.', 'error'),
  );
}
