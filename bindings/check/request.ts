// The arguments of one call, on their way from the caller to the kernel.
//
// Reading an argument may run the caller's code: a getter or a proxy, which may query, change, grow or dispose
// of any index. So every call has two steps. First it reads each value once, into a request of its own. Only
// then does it take the index's block and write to the kernel.

import { Arg, NONE, PlaneField } from '../../assembly/protocol.js';
import type { Kernel } from '../abi/kernel.js';
import type { Config } from './config.js';
import { NumberList } from './lists.js';
import { UNLIMITED } from './refuse.js';

const ALL_LAYERS = -1;
const NO_PLANES = new Float32Array(0);

/** What a query needs of the index that its `blockedBy` names. */
export interface Blockers {
  /** `undefined` once disposed. */
  readonly block: unknown;
  queryable(): { kernel: Kernel; address: number };
}

/** The fields are those of `Arg`. Readers store into them directly, since a fraction that is returned gets boxed. */
export class Request {
  readonly config: Config;
  readonly point = new Float64Array(3);
  readonly vector = new Float64Array(3);
  private readonly vectorWords = new Int32Array(this.vector.buffer);
  readonly rotation = new Float64Array(4);
  distance = Infinity;
  radius = 0;
  halfAngle = 0;
  mask = ALL_LAYERS;
  exclude = NONE;
  limit = UNLIMITED;
  isSorted = true;
  hasDistances = true;
  planeCount = 0;
  blockers: Blockers | undefined = undefined;
  /** In the kernel's layout. */
  planes = NO_PLANES;
  /** The points, ids or values of a call that takes a list. */
  readonly list = new NumberList();
  /** By `Arg`. Only the extras are used: the options that are too rare to have a field. */
  private readonly words = new Int32Array(Arg.ExtrasEnd);
  private hasExtras = false;

  constructor(config: Config) {
    this.config = config;
  }

  /** Gives every option its default, so that none outlives its call. */
  reset(): void {
    this.distance = Infinity;
    this.radius = 0;
    this.mask = ALL_LAYERS;
    this.exclude = NONE;
    this.limit = UNLIMITED;
    this.isSorted = true;
    this.hasDistances = true;
    if (this.hasExtras) this.words.fill(0);
    this.hasExtras = false;
  }

  get(extra: Arg): number {
    return this.words[extra];
  }

  set(extra: Arg, value: number): void {
    this.words[extra] = value;
    this.hasExtras = true;
  }

  /** Writes the arguments that most queries share. */
  send(kernel: Kernel): void {
    const { ints, floats } = kernel;
    const { point } = this;
    floats[Arg.Point] = point[0];
    floats[Arg.Point + 1] = point[1];
    floats[Arg.Point + 2] = point[2];
    floats[Arg.Distance] = this.distance;
    ints[Arg.Mask] = this.mask;
    ints[Arg.Exclude] = this.exclude;
    ints[Arg.Limit] = this.limit;
    ints[Arg.IsSorted] = this.isSorted ? 1 : 0;
    ints[Arg.HasDistances] = this.hasDistances ? 1 : 0;
    if (this.hasExtras || kernel.hasExtras) this.sendExtras(kernel);
  }

  /** Writes what a box, a sweep or a cone has besides. */
  sendVector({ floats }: Kernel): void {
    const { vector } = this;
    floats[Arg.Vector] = vector[0];
    floats[Arg.Vector + 1] = vector[1];
    floats[Arg.Vector + 2] = vector[2];
    floats[Arg.Radius] = this.radius;
    floats[Arg.HalfAngle] = this.halfAngle;
  }

  /** Writes what a ray has besides. Its direction keeps every bit, since a far item magnifies any error in it. */
  sendDirection({ ints, floats }: Kernel): void {
    const { vectorWords } = this;
    for (let word = 0; word < 6; word++) ints[Arg.Direction + word] = vectorWords[word];
    floats[Arg.Radius] = this.radius;
  }

  sendRotation({ floats }: Kernel): void {
    for (let part = 0; part < 4; part++) floats[Arg.Rotation + part] = this.rotation[part];
  }

  sendPlanes(kernel: Kernel): void {
    const { planes, planeCount } = this;
    for (let i = 0; i < planeCount * PlaneField.End; i++) kernel.pageFloats[i] = planes[i];
    kernel.ints[Arg.Planes] = planeCount;
  }

  private sendExtras(kernel: Kernel): void {
    for (let word = Arg.FirstExtra; word < Arg.ExtrasEnd; word++) kernel.ints[word] = this.words[word];
    kernel.hasExtras = this.hasExtras;
  }
}
