// Ordering the js kernel's functions so that each follows those that it most resembles. Gzip looks back only 32 KB for a repeat.

/** Functions are compared by their runs of this many tokens. */
const RUN = 4;

/** How many tokens back a repeat is worth half as much, and how far gzip can see. */
const HALF_WORTH = 15_000;
const WINDOW = 22_000;

/** Added to each function's runs, so that a short one does not win by a chance match. */
const EXTRA_RUNS = 60;

/** With its variables numbered, as a minifier will name them by their order. */
function tokensOf(text: string): string[] {
  const numbers = new Map<string, number>();
  const numbered = text.replace(/\$\w+\b(?!\()/g, (name) => {
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return `v${numbers.get(name)}`;
  });
  return numbered.match(/\w+|[^\s\w]+/g)!;
}

/** Greedily takes the function with the greatest share of runs seen lately. A run that few functions have counts for more. */
export function bySimilarity(functions: string[]): string[] {
  const runs = new Map<string, { users: number; seenAt: number }>();
  const left = new Set(
    functions.map((text) => {
      const tokens = tokensOf(text);
      const own = [...new Set(tokens.map((_, i) => tokens.slice(i, i + RUN).join()))].map((key) => {
        const run = runs.get(key) ?? { users: 0, seenAt: -Infinity };
        runs.set(key, run);
        run.users++;
        return run;
      });
      return { text, length: tokens.length, runs: own };
    }),
  );

  const ordered: string[] = [];
  for (let at = 0; left.size;) {
    let [best] = left;
    let bestScore = 0;
    for (const candidate of left) {
      let score = 0;
      for (const { users, seenAt } of candidate.runs)
        if (at - seenAt < WINDOW) score += 1 / (1 + (at - seenAt) / HALF_WORTH) / users;
      score /= candidate.runs.length + EXTRA_RUNS;
      if (score > bestScore) [best, bestScore] = [candidate, score];
    }
    left.delete(best);
    ordered.push(best.text);
    at += best.length;
    for (const run of best.runs) run.seenAt = at;
  }
  return ordered;
}
