// The start of every export that works on an index.

import { Context } from '../context/context';
import { build } from '../index/build';
import { Index } from '../index/index';

/** It is inlined only where a call would be felt. */
export function enter(ctx: Context, index: Index): void {
  enterInline(ctx, index);
}

@inline export function enterInline(ctx: Context, index: Index): void {
  ctx.enter(index.items);
  if (index.isChanging) build(ctx, index, false);
}
