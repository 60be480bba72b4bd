// The boxes and points that a tree's builds and changes work in. AssemblyScript has no stack to keep them on.

import { Box } from '../../base/box';
import { Reals } from '../../base/pointer';
import { Context } from '../../context/context';

// prettier-ignore
@unmanaged
export class Temporaries {
  @inline private at<T>(offset: usize): T { return changetype<T>(changetype<usize>(this) + offset); }

  // No function keeps these across a call to another that uses them.
  /** And the `next` box. */
  @inline get box(): Box { return this.at<Box>(0); }
  @inline get point(): Reals { return this.at<Reals>(48); }
  @inline get centre(): Reals { return this.at<Reals>(64); }
  @inline get innerCentre(): Reals { return this.at<Reals>(80); }

  /** For what one file works out and hands to another, or keeps through its own recursion. */
  @inline spread<T>(): T { return this.at<T>(96); }
  @inline median<T>(): T { return this.at<T>(144); }
  @inline mortonSort<T>(): T { return this.at<T>(160); }
  @inline sahBins<T>(): T { return this.at<T>(256); }
}

@inline export function temporaries(ctx: Context): Temporaries {
  return changetype<Temporaries>(ctx.buildMemory);
}
