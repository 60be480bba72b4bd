import js from '@eslint/js';
import tseslint from 'typescript-eslint';

// No linter parses a decorator on a function, so AssemblyScript's are blanked first.
const assemblyScript = {
  preprocess: (text) => [
    text.replace(/@(inline|unmanaged|operator\(.*?\)|external\(.*?\))/g, (it) => ' '.repeat(it.length)),
  ],
  postprocess: (messages) => messages.flat(),
};

export default tseslint.config(
  { ignores: ['build', '**/dist', '.wireit', 'bench/results', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{assembly,bindings,bench,examples,scripts}/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['bindings/**/*.ts'],
    rules: {
      '@typescript-eslint/consistent-type-imports': ['error', { fixStyle: 'inline-type-imports' }],
      '@typescript-eslint/no-import-type-side-effects': 'error',
    },
  },
  {
    files: ['assembly/**/*.ts'],
    processor: assemblyScript,
    rules: {
      '@typescript-eslint/no-namespace': 'off',
      // Every visitor, and both kinds of lanes, take the same parameters whether they need them or not.
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', varsIgnorePattern: '^[DS]$' },
      ],
    },
  },
);
