// The argument block, which the bindings fill before a call. protocol.ts names its words.

import { Box } from '../base/box';
import { Reals, Words } from '../base/pointer';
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

/** A record for each plane. The bindings write its normal, on the indexed axes, and its constant. */
export const planeArgs = changetype<Reals>(PLANES_MEMORY);

/** Every export that works on an index starts with this. */
@inline export function enter(index: Index): void {
  enterWorkspace(index.scratchLayout, index.items);
}
