// Sharing work among threads. A *job* is a loop over numbered *parts* that do not depend on each other. A part reads the job's
// record and the index, and writes its own thread's context, and perhaps its own piece of some array.
//
// What the parts post reaches the result in their order, whoever ran them. So answers do not depend on the threads.

import { LEAST_SHARED_PARTS } from '../base/limits';
import { copyVectors } from '../base/pointer';
import { Arg } from '../protocol';
import { Context, Task } from './context';

/**
 * The bindings have `runPart` called once for each part, on any of the first `threads` threads, and wait for all. Returns how
 * many threads the next job may have, which is fewer once workers have ended.
 */
@external('env', 'share')
declare function share(parts: i32, threads: i32): i32;

/** The parts that it takes to cover `count` of anything. */
@inline export function countParts(count: i32, partSize: i32): i32 {
  return (count + partSize - 1) / partSize;
}

/** How many threads a job that starts now may have. A part's own jobs stay on its thread. */
@inline export function freeThreads(ctx: Context): i32 {
  return ctx.isInJob ? 1 : ctx.threads;
}

/** Calls `task` for each part: on all the threads, if there are at least `leastShared` parts. */
@inline export function runJob<Job>(
  ctx: Context,
  task: (ctx: Context, job: Job, part: i32) => void,
  job: Job,
  parts: i32,
  leastShared: i32 = LEAST_SHARED_PARTS,
): void {
  runParts(ctx, changetype<Task>(task), changetype<usize>(job), parts, leastShared);
}

function runParts(ctx: Context, task: Task, job: usize, parts: i32, leastShared: i32): void {
  const threads = freeThreads(ctx);
  if (threads == 1 || parts < leastShared) {
    for (let part = 0; part < parts; part++) task(ctx, job, part);
    return;
  }

  ctx.outbox.flush();
  for (let thread = 0; thread < threads; thread++) {
    const own = ctx.ofThread(thread);
    if (thread) brief(own, ctx);
    own.isInJob = true;
    own.task = task;
    own.job = job;
  }
  ctx.threads = share(parts, threads);
  ctx.isInJob = false;
  for (let thread = 1; thread < threads; thread++) ctx.cost.add(ctx.ofThread(thread).cost);
}

function brief(helper: Context, caller: Context): void {
  helper.items = caller.items;
  helper.itemBuffer.copyFormat(caller.itemBuffer);
  helper.reset();
  helper.outbox.open();
  helper.cost.clear();
  copyVectors(helper.args.ints, caller.args.ints, Arg.End);
}

/** For the bindings, on the thread that `ctx` belongs to. */
export function runPart(ctx: Context, part: i32): void {
  ctx.task(ctx, ctx.job, part);
  ctx.outbox.flush();
}

/** A number that rises for as long as any helper's queries go on, by which the caller tells a slow part from a lost one. */
export function helpersProgress(ctx: Context): f64 {
  let tested = 0.0;
  for (let thread = 1; thread < ctx.threads; thread++) tested += ctx.ofThread(thread).cost.tested;
  return tested;
}
