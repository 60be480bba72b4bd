// Puts the operands of like expressions in one order, so that they compress as repeats.

import ts from 'typescript';

/** The operators whose operands can change places, and what each then becomes. */
const MIRRORED: Record<string, string> = {
  '+': '+',
  '*': '*',
  '&': '&',
  '|': '|',
  '^': '^',
  '==': '==',
  '!=': '!=',
  '>': '<',
  '>=': '<=',
  '<': '>',
  '<=': '>=',
};

/** Whether the order of evaluation could matter. */
function hasEffects(node: ts.Node): boolean {
  if (ts.isCallExpression(node) && !node.expression.getText().startsWith('Math_')) return true;
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    if (kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment) return true;
  }
  if (ts.isPrefixUnaryExpression(node) && /^(\+\+|--)/.test(node.getText())) return true;
  // Strings do not add in either order.
  if (ts.isPostfixUnaryExpression(node) || ts.isStringLiteral(node)) return true;
  return node.forEachChild(hasEffects) === true;
}

/** Variables go first, and constants last. */
function rankOf(node: ts.Expression): number {
  if (ts.isParenthesizedExpression(node)) return rankOf(node.expression);
  if (ts.isIdentifier(node)) return 0;
  return ts.isNumericLiteral(ts.isPrefixUnaryExpression(node) ? node.operand : node) ? 2 : 1;
}

function print(node: ts.Node): string {
  if (ts.isBinaryExpression(node)) {
    const { left, right } = node;
    const operator = node.operatorToken.getText();
    const order = rankOf(left) - rankOf(right);
    // Between operands of one rank, a comparison is written with `<`.
    const isBackwards = order > 0 || (order === 0 && operator[0] === '>');
    if (operator in MIRRORED && isBackwards && !hasEffects(node))
      return `(${print(right)}) ${MIRRORED[operator]} (${print(left)})`;
  }
  const { text } = node.getSourceFile();
  let printed = '';
  let at = node.getStart();
  node.forEachChild((child) => {
    printed += text.slice(at, child.getStart()) + print(child);
    at = child.end;
  });
  return printed + text.slice(at, node.end);
}

export function orderOperands(code: string): string {
  return print(ts.createSourceFile('js.js', code, ts.ScriptTarget.Latest, true, ts.ScriptKind.JS));
}
