// Runs a released program on a built checkout, and collects what it reports.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const BACKENDS = ['simd', 'scalar', 'js'];

const LONGEST_IN_FULL = 48;

export const programPath = (release: string) => join(import.meta.dirname, release, 'program.ts');
export const answersPath = (release: string) => join(import.meta.dirname, release, 'answers.json');

/** Unlike JSON, keeps -0, the infinities, `undefined` and the class of a typed array. */
function textOf(value): string {
  if (Array.isArray(value)) return `[${value.map(textOf)}]`;
  if (value instanceof Uint32Array) return `[${value}]U`;
  if (value instanceof Float32Array) return `${textOf([...value])}F`;
  return Object.is(value, -0) ? '-0' : String(value);
}

/** A short value in full; a long one as its start and a hash of the whole. */
function summaryOf(value: unknown) {
  const text = textOf(value);
  if (text.length <= LONGEST_IN_FULL) return text;
  return `${text.slice(0, 12)}… ${createHash('sha256').update(text).digest('hex').slice(0, 10)}`;
}

export async function run(release: string, checkout: string, backend: string) {
  const built = (file: string) => pathToFileURL(join(checkout, 'dist', file));
  const wasmFile = (file: string) => ({ url: built(file), bytes: new Uint8Array(readFileSync(built(file))) });
  const host = {
    library: await import(built('index.js').href),
    backend,
    wasm: { simd: wasmFile('simd.wasm'), scalar: wasmFile('scalar.wasm') },
  };

  const [answers, failedChecks, sameOnEveryBackend] = [[], [], []];
  const labelOf = (step: string, variant?: string) => (variant ? `${step} (${variant})` : step);
  const { program } = await import(programPath(release));
  const report = {
    answer(step, value, variant) {
      answers.push({ step, label: labelOf(step, variant), summary: summaryOf(value) });
    },
    check(step, holds, variant) {
      if (!holds) failedChecks.push(labelOf(step, variant));
    },
    sameOnEveryBackend(step, value, variant) {
      sameOnEveryBackend.push(`${labelOf(step, variant)}: ${summaryOf(value)}`);
    },
  };
  // A wrong answer may make a later step throw, which must not hide it.
  const crashes = [];
  await program(host, report).catch((error) => crashes.push(error.stack));
  return { answers, failedChecks, crashes, sameOnEveryBackend };
}

/** One line for each step that differs from its record, fails its check, throws, or was never reached. */
export function faultsOf({ answers, failedChecks, crashes }, recorded: Record<string, string>): string[] {
  const reached = new Set(answers.map(({ step }) => step));
  return [
    ...answers
      .filter(({ step, summary }) => summary !== recorded[step])
      .map(({ step, label, summary }) => `${label}: ${summary}, not ${recorded[step]}`),
    ...failedChecks.map((label) => `${label}: does not hold`),
    ...crashes,
    ...Object.keys(recorded).flatMap((step) => (reached.has(step) ? [] : `${step}: never reached`)),
  ];
}
