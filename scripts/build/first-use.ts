/**
 * Sorts a function's declarations of variables by where `uses` first names each. Compilers and minifiers number variables as
 * they are declared, so similar functions then get the same numbers, and gzip finds far more that repeats.
 */
export function byFirstUse(declarations: string[], uses: string[]): string[] {
  const placeOf = (declaration: string): number => uses.indexOf(/\w*\$\w+/.exec(declaration)![0]);
  return declarations.toSorted((a, b) => placeOf(a) - placeOf(b));
}
