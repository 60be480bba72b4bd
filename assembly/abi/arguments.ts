// The argument block, which the bindings fill before a call. protocol.ts names its words.

import { Box } from '../base/box';
import { Reals, Words } from '../base/pointer';
import { build } from '../index/build';
import { Index } from '../index/index';
import { Arg } from '../protocol';
import { PLANES_MEMORY, enterWorkspace } from '../workspace/workspace';

const BLOCK = memory.data(Arg.End * 4, 16);

export const intArgs = changetype<Words>(BLOCK);
export const realArgs = changetype<Reals>(BLOCK);
export const pointArg = changetype<Reals>(BLOCK + Arg.Point * 4);
export const vectorArg = changetype<Reals>(BLOCK + Arg.Vector * 4);
/** The point and the vector, as a box's corners. */
export const boxArg = changetype<Box>(BLOCK + Arg.Point * 4);

/** The first words of the argument block, or one row of a list that is laid out like them. */
// prettier-ignore
@unmanaged
export class Question {
  @inline get point(): Reals { return changetype<Reals>(this).from(Arg.Point); }
  @inline get vector(): Reals { return changetype<Reals>(this).from(Arg.Vector); }
  @inline get radius(): f32 { return changetype<Reals>(this)[Arg.Radius]; }
  @inline get maxKey(): i32 { return changetype<Words>(this)[Arg.Distance]; }
  @inline get mask(): i32 { return changetype<Words>(this)[Arg.Mask]; }
  @inline get exclude(): i32 { return changetype<Words>(this)[Arg.Exclude]; }
}

export const questionArg = changetype<Question>(BLOCK);

/** A record for each plane. The bindings write its normal, on the indexed axes, and its constant. */
export const planeArgs = changetype<Reals>(PLANES_MEMORY);

/** Every export that works on an index starts with this. It is inlined only where a call would be felt. */
export function enter(index: Index): void {
  enterInline(index);
}

@inline export function enterInline(index: Index): void {
  enterWorkspace(index.scratchLayout, index.items);
  if (index.isChanging) build(index, false);
}
