import { getTheme } from '../state/index.ts';
import { monaco } from './monaco.ts';

export const EDITOR_THEME = 'playground';

/** The token names that a language may use, and their colours in theme.css. */
const TOKENS = {
  '': 'text',
  key: 'syntax-key',
  string: 'syntax-string',
  number: 'syntax-number',
  keyword: 'syntax-keyword',
  function: 'syntax-function',
  type: 'syntax-number',
  identifier: 'text',
  comment: 'syntax-comment',
  delimiter: 'text-muted',
  invalid: 'error',
};

const COLOURS = {
  'editor.background': 'surface',
  'editor.foreground': 'text',
  'editor.lineHighlightBackground': 'chrome',
  'editorLineNumber.foreground': 'text-faint',
  'editorLineNumber.activeForeground': 'text',
  'editorIndentGuide.background1': 'hover',
  'editorIndentGuide.activeBackground1': 'border-strong',
  'editorWidget.background': 'raised',
  'editorWidget.border': 'border-strong',
  'editorError.foreground': 'error',
  'editorWarning.foreground': 'warning',
  'editorInfo.foreground': 'accent',
  'editorInlayHint.background': 'hover',
  'editorInlayHint.foreground': 'text-muted',
  'editor.placeholder.foreground': 'text-faint',
  'scrollbarSlider.background': 'slider',
  focusBorder: 'accent',
};

/** Switches the page and every editor to the theme now chosen. */
export function applyTheme(): void {
  const theme = getTheme();
  document.documentElement.dataset.theme = theme;
  const style = getComputedStyle(document.documentElement);
  // The build shortens #ffffff to #fff, which Monaco refuses.
  const colour = (name: string) => style.getPropertyValue(`--${name}`).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  monaco.editor.defineTheme(EDITOR_THEME, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(TOKENS).map(([token, name]) => ({ token, foreground: colour(name) })),
    colors: Object.fromEntries(Object.entries(COLOURS).map(([part, name]) => [part, colour(name)])),
  });
  monaco.editor.setTheme(EDITOR_THEME);
}
