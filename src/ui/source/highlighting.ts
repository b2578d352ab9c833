import { JSON_TOKENS, TEMPLATE_LANGUAGE } from '../editor/languages.ts';
import { monaco } from '../editor/monaco.ts';

/** PowerShell writes a single quote as this escape. */
const QUOTE = /'|\\u0027/;

const TOKENS = {
  ...JSON_TOKENS,
  root: [
    // It is an expression when it ends with a bracket, which cannot be seen yet if it goes on past this line.
    [/"\[(?!\[)(?=(?:[^"\\]|\\.)*(?:\]"|$))/, 'keyword', '@expression'],
    [/("(?=\[\[(?:[^"\\]|\\.)*\]"))(\[\[)/, ['string', { token: 'keyword', next: '@string' }]],
    ...JSON_TOKENS.root,
  ],
  expression: [
    [/\]?"/, 'keyword', '@pop'],
    [QUOTE, 'string', '@literal'],
    [/[\w$\u00aa-\uffff]+(?:\.[\w$\u00aa-\uffff]+)?(?=\s*\()/, 'function'],
    [/-?\d+/, 'number'],
    [/[\w$\u00aa-\uffff]+/, 'identifier'],
    [/[()[\],.]|\\./, 'delimiter'],
    [/\s+/, ''],
    [/./, 'invalid'],
  ],
  literal: [
    [QUOTE, 'string', '@pop'],
    // The JSON string ends here whether or not the quote was closed.
    [/"/, 'string', '@popall'],
    [/[^'"\\]+|\\./, 'string'],
  ],
} satisfies monaco.languages.IMonarchLanguage['tokenizer'];

/** Colours the expressions in a template's strings, and closes their brackets and quotes as they are typed. */
export function registerHighlighting(): void {
  monaco.languages.setMonarchTokensProvider(TEMPLATE_LANGUAGE, { tokenizer: TOKENS });
  const pair = ([open = '', close = '']: string) => ({ open, close, notIn: ['string', 'comment'] });
  monaco.languages.setLanguageConfiguration(TEMPLATE_LANGUAGE, {
    brackets: [
      ['{', '}'],
      ['[', ']'],
      ['(', ')'],
    ],
    autoClosingPairs: [...['{}', '[]', '()', '""', "''"].map(pair), { open: '"[', close: ']' }],
  });
}
