import { Copy } from 'lucide-react';
import { IconButton, toast } from '../components/index.ts';
import './account.css';

/** A command or address that the user will paste somewhere else. */
export function CopyLine({ text, label }: { text: string; label: string }) {
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => toast('Copied.'),
      () => toast('The browser refused the clipboard. Select the text and copy it.', 'warning'),
    );
  return (
    <span className="copy-line">
      <code>{text}</code>
      <IconButton small icon={Copy} label={label} onPress={() => void copy()} />
    </span>
  );
}
