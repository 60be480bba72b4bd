// Ordering the js kernel's functions so that each follows those that it most resembles. Gzip looks back only 32 KB for a repeat.

/** Functions are compared by their runs of this many tokens. */
const RUN = 4;

/** How many tokens back a repeat is worth half as much, and how far gzip can see. */
const HALF_WORTH = 15_000;
const WINDOW = 22_000;

/** Added to each function's runs, so that a short one does not win by a chance match. */
const EXTRA_RUNS = 60;

/** A run that this many functions have is near one of them wherever it goes. */
const COMMON = 60;

/** Passes of `move` over all the functions. */
const PASSES = 3;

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

/** With its variables numbered, as a minifier will name them by their order. */
function tokensOf(text: string): string[] {
  const numbers = new Map<string, number>();
  const numbered = text.replace(/\$\w+\b(?!\()/g, (name) => {
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return `v${numbers.get(name)}`;
  });
  return numbered.match(/\w+|[^\s\w]+/g)!;
}

function findRuns(functions: string[]): Source[] {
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

/** What a repeat saves, from so far back. */
function worth(distance: number): number {
  return distance < WINDOW ? 1 / (1 + distance / HALF_WORTH) : 0;
}

/** Takes next the function with the greatest share of runs seen lately. A run that few functions have counts for more. */
function orderGreedily(sources: Source[]): Source[] {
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
function move(source: Source, order: Source[]): void {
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

/** The greedy order leaves the odd ones out for last, far from their like. Moving each afterwards saves 1 KB more. */
export function bySimilarity(functions: string[]): string[] {
  const order = orderGreedily(findRuns(functions));
  for (let pass = 0; pass < PASSES; pass++) for (const source of [...order]) move(source, order);
  return order.map(({ text }) => text);
}
