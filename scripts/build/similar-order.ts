// Ordering a kernel's functions so that each lies near those that it most resembles. A compressor spends fewer bits on a
// repeat that is near, and gzip looks back only 32 KB for one.

/** Functions are compared by their runs of this many tokens. */
const RUN = 4;

/** How many tokens back gzip can see. */
const WINDOW = 26_000;

/** Added to each function's runs, so that a short one does not win by a chance match. */
const EXTRA_RUNS = 60;

/** A run that this many functions have is near one of them wherever it goes. */
const COMMON = 60;

/** Passes of `move` over all the functions. */
const PASSES = 3;

type Tokeniser = (text: string) => string[];

/** What a repeat saves, from so many tokens back. */
type Worth = (distance: number) => number;

interface Run {
  users: Source[];
  /** Where the greedy order last had it. */
  seenAt: number;
}

/** A function, whose length and place are counted in tokens. */
interface Source {
  text: string;
  length: number;
  runs: Run[];
  at: number;
}

function findRuns(functions: string[], tokensOf: Tokeniser): Source[] {
  const runs = new Map<string, Run>();
  return functions.map((text) => {
    const tokens = tokensOf(text);
    const source: Source = { text, length: tokens.length, runs: [], at: 0 };
    for (const key of new Set(tokens.map((_, i) => tokens.slice(i, i + RUN).join()))) {
      const run = runs.get(key) ?? { users: [], seenAt: -Infinity };
      runs.set(key, run);
      run.users.push(source);
      source.runs.push(run);
    }
    return source;
  });
}

/** Takes next the function with the greatest share of runs seen lately. A run that few functions have counts for more. */
function orderGreedily(sources: Source[], worth: Worth): Source[] {
  const left = new Set(sources);
  const order: Source[] = [];
  for (let at = 0; left.size;) {
    let [best] = left;
    let bestScore = 0;
    for (const candidate of left) {
      let score = 0;
      for (const { users, seenAt } of candidate.runs) score += worth(at - seenAt) / users.length;
      score /= candidate.runs.length + EXTRA_RUNS;
      if (score > bestScore) [best, bestScore] = [candidate, score];
    }
    left.delete(best);
    order.push(best);
    at += best.length;
    for (const run of best.runs) run.seenAt = at;
  }
  return order;
}

/** Moves a function to where its runs save most, counting both those that it repeats and those that repeat it. */
function move(source: Source, order: Source[], worth: Worth): void {
  order.splice(order.indexOf(source), 1);
  const places = [0];
  for (const other of order) places.push((other.at = places.at(-1)!) + other.length);

  const savings = places.map(() => 0);
  for (const { users } of source.runs) {
    if (users.length === 1 || users.length >= COMMON) continue;
    const middles = users.filter((user) => user !== source).map(({ at, length }) => at + length / 2);
    const around = [-Infinity, ...middles.sort((a, b) => a - b), Infinity];
    let next = 1;
    places.forEach((place, i) => {
      while (around[next] < place) next++;
      const before = place - around[next - 1] + source.length / 2;
      const after = around[next] - place + source.length / 2;
      savings[i] += worth(before) + worth(after) - worth(before + after);
    });
  }
  order.splice(savings.indexOf(Math.max(...savings)), 0, source);
}

/** A repeat from `halfWorth` tokens back saves half as much as one from next door. */
export function bySimilarity(functions: string[], tokensOf: Tokeniser, halfWorth: number): string[] {
  const worth: Worth = (distance) => (distance < WINDOW ? 1 / (1 + distance / halfWorth) : 0);
  const order = orderGreedily(findRuns(functions, tokensOf), worth);
  // The greedy order leaves the odd ones out for last, far from their like.
  for (let pass = 0; pass < PASSES; pass++) for (const source of [...order]) move(source, order, worth);
  return order.map(({ text }) => text);
}
