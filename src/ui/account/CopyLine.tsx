import { Copy } from 'lucide-react';
import { copyText, IconButton } from '../components/index.ts';
import './account.css';

/** A command or address that the user will paste somewhere else. */
export function CopyLine({ text, label }: { text: string; label: string }) {
  return (
    <span className="copy-line">
      <code>{text}</code>
      <IconButton small icon={Copy} label={label} onPress={() => copyText(text)} />
    </span>
  );
}
