import { Equal } from 'lucide-react';
import { BICEP_LANGUAGE } from '../editor/bicep-language.ts';
import { TEMPLATE_LANGUAGE } from '../editor/languages.ts';
import type { Feature } from '../feature.ts';
import { completionProvider } from './completion.ts';
import { definitionProvider, otherFileOpener } from './definition.ts';
import { Deployments } from './Deployments.tsx';
import { registerHighlighting } from './highlighting.ts';
import { showHints, showValueHints } from './hints.ts';
import { hoverProvider } from './hover.ts';
import { signatureProvider } from './signatures.ts';
import './source.css';

const toggleHints = () => showHints.set(!showHints.get());

export default {
  order: 60,
  setUpMonaco({ editor, languages }) {
    registerHighlighting();
    editor.registerEditorOpener(otherFileOpener);
    for (const language of [TEMPLATE_LANGUAGE, BICEP_LANGUAGE]) {
      languages.registerHoverProvider(language, hoverProvider);
      languages.registerDefinitionProvider(language, definitionProvider);
      languages.registerSignatureHelpProvider(language, signatureProvider);
    }
    languages.registerCompletionItemProvider(TEMPLATE_LANGUAGE, completionProvider(["'", '.']));
    languages.registerCompletionItemProvider(BICEP_LANGUAGE, completionProvider(["'", '.', '@', '/', ':']));
  },
  onSourceEditor(editor, { KeyCode, KeyMod }) {
    editor.updateOptions({
      quickSuggestions: { strings: true, other: true, comments: false },
      // Completions wait for the key's evaluation anyway, and asking sooner draws the editor once more before it.
      quickSuggestionsDelay: 50,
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
  EditorHeader: Deployments,
  useMenuItems() {
    const label = `${showHints.useValue() ? 'Hide' : 'Show'} values in the source`;
    return [{ id: 'value-hints', label, icon: Equal, shortcut: 'Alt+V', onAction: toggleHints }];
  },
} satisfies Feature;
