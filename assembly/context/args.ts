// A context's argument block, which the bindings fill before a call. protocol.ts names its words.

import { Box } from '../base/box';
import { Reals, Words } from '../base/pointer';
import { Arg } from '../protocol';

// prettier-ignore
@unmanaged
export class Args {
  @inline get ints(): Words { return changetype<Words>(this); }
  @inline get reals(): Reals { return changetype<Reals>(this); }
  @inline has(flag: Arg): bool { return this.ints[flag] != 0; }

  @inline get point(): Reals { return this.reals.from(Arg.Point); }
  @inline get vector(): Reals { return this.reals.from(Arg.Vector); }
  /** The point and the vector, as a box's corners. */
  @inline get box(): Box { return changetype<Box>(this.point); }
  @inline get radius(): f32 { return this.reals[Arg.Radius]; }
  @inline get distance(): f32 { return this.reals[Arg.Distance]; }
  /** The distance as a key: see select/list.ts. */
  @inline get maxKey(): i32 { return this.ints[Arg.Distance]; }
  @inline get mask(): i32 { return this.ints[Arg.Mask]; }
  @inline get exclude(): i32 { return this.ints[Arg.Exclude]; }
  @inline get limit(): i32 { return this.ints[Arg.Limit]; }
  @inline get isSorted(): bool { return this.has(Arg.IsSorted); }
}
