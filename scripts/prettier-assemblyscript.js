// Lets Prettier format AssemblyScript. TypeScript refuses a decorator on a function, so the parser is
// shown a comment of the same length, and the printer puts the original text back.

import { printers as estree } from 'prettier/plugins/estree';
import { parsers as typescript } from 'prettier/plugins/typescript';

const ON_FUNCTION = /@\w+(\(.*?\))?(?=\s+(export |declare )?function )/g;
const hide = (decorator) => `/*${'@'.repeat(decorator.length - 4)}*/`;

export const parsers = {
  assemblyscript: {
    ...typescript.typescript,
    astFormat: 'assemblyscript',
    parse: (text, options) => typescript.typescript.parse(text.replace(ON_FUNCTION, hide), options),
  },
};

export const printers = {
  assemblyscript: {
    ...estree.estree,
    printComment: (path, options) =>
      /^@+$/.test(path.node.value)
        ? options.originalText.slice(...path.node.range)
        : estree.estree.printComment(path, options),
  },
};
