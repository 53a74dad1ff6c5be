import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import {defineConfig, globalIgnores} from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['bazel-*', '**/dist', 'bindings/js/src/proto', 'bindings/js/src/version.ts', 'web/test-results']),
  js.configs.recommended,
  {files: ['**/*.{js,mjs}'], languageOptions: {globals: globals.node}},
  {files: ['web/tests/**'], languageOptions: {globals: globals.browser}},
  {files: ['examples/**/*.ts'], extends: [typescript.configs.strict]},
  {
    files: ['{web,bindings}/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {parserOptions: {projectService: true}},
  },
  {files: ['web/src/**'], extends: [reactHooks.configs.flat.recommended]},
);
