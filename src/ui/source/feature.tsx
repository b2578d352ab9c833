import { Equal } from 'lucide-react';
import { TEMPLATE_LANGUAGE } from '../editor/languages.ts';
import type { Feature } from '../feature.ts';
import { completionProvider, signatureProvider } from './completion.ts';
import { definitionProvider } from './definition.ts';
import { registerHighlighting } from './highlighting.ts';
import { showHints, showValueHints } from './hints.ts';
import { hoverProvider } from './hover.ts';
import './source.css';

const toggleHints = () => showHints.set(!showHints.get());

export default {
  order: 60,
  setUpMonaco({ languages }) {
    registerHighlighting();
    languages.registerHoverProvider(TEMPLATE_LANGUAGE, hoverProvider);
    languages.registerDefinitionProvider(TEMPLATE_LANGUAGE, definitionProvider);
    languages.registerCompletionItemProvider(TEMPLATE_LANGUAGE, completionProvider);
    languages.registerSignatureHelpProvider(TEMPLATE_LANGUAGE, signatureProvider);
  },
  onSourceEditor(editor, { KeyCode, KeyMod }) {
    editor.updateOptions({
      quickSuggestions: { strings: true, other: true, comments: false },
      suggest: { snippetsPreventQuickSuggestions: false },
    });
    showValueHints(editor);
    editor.addAction({
      id: 'toggle-value-hints',
      label: 'Show or Hide Values',
      keybindings: [KeyMod.Alt | KeyCode.KeyV],
      contextMenuGroupId: 'navigation',
      contextMenuOrder: 9,
      run: toggleHints,
    });
  },
  useMenuItems() {
    const label = `${showHints.useValue() ? 'Hide' : 'Show'} values in the source`;
    return [{ id: 'value-hints', label, icon: Equal, shortcut: 'Alt+V', onAction: toggleHints }];
  },
} satisfies Feature;
