import js from '@eslint/js';
import tseslint from 'typescript-eslint';

// No linter parses a decorator on a function, so AssemblyScript's are blanked first.
const assemblyScript = {
  preprocess: (text) => [text.replace(/@(inline|unmanaged|external\(.*?\))/g, (it) => ' '.repeat(it.length))],
  postprocess: (messages) => messages.flat(),
};

export default tseslint.config(
  { ignores: ['build', '**/dist', 'bindings/generated', 'bench/results', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{assembly,bindings,bench,examples,scripts}/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['assembly/**/*.ts'], processor: assemblyScript },
);
