import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**'];

/** The layers that each layer may import. */
const LAYERS = {
  engine: [],
  azure: ['engine'],
  workspace: ['engine'],
  worker: ['engine'],
  ui: ['workspace', 'worker', 'azure', 'engine'],
  cli: ['workspace', 'azure', 'engine'],
};

function importRule(layer, allowed) {
  const barred = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${barred.join('|')})/`, message: `${layer} may import: ${allowed.join(', ') || 'nothing'}.` },
    { regex: '^(\\.\\./)+engine/(?!index\\.ts$)', message: 'Import the engine through engine/index.ts.' },
  ];
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', 'test-results', 'playwright-report']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { 'no-eval': 'error', 'no-new-func': 'error', eqeqeq: 'error' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ['src/ui/**'], extends: [reactHooks.configs.flat.recommended] },
  Object.entries(LAYERS).map(([layer, allowed]) => importRule(layer, allowed)),
  {
    files: ['src/engine/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-globals': ['error', 'window', 'document', 'fetch', 'process', 'performance', 'crypto'],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now' },
        { object: 'Math', property: 'random' },
      ],
    },
  },
);
