// The predicate for distance from the probe, among the points or spheres that touch a cone whose tip is there.

import { F, Floats, I, Ints, M } from 'lanes';
import { cosine } from '../base/doubles';
import { fastMax } from '../base/numbers';
import { dimsOf, is3D, zAxis } from '../base/tags';
import { squaredLength, sumOfAxes } from '../base/vectors';
import { Args } from '../context/args';
import { Context } from '../context/context';
import { Arg } from '../protocol';
import { MISS } from '../select/list';
import { isSolid } from '../shapes/bounds';
import { fieldOf, offsetFrom } from '../shapes/fields';
import { keysFrom } from './near';
import { Output } from './predicate';

/** 2⁻²⁰ radians, by which a cone is widened so that rounding loses no item on its side. */
const LEEWAY: f32 = 9.5367431640625e-7;

const RIGHT_ANGLE = 1.5707963267948966;

/** It lies in the argument block, which a batch's threads are given. */
@unmanaged
export class Cone {
  // The axis, of unit length.
  x: f32;
  y: f32;
  z: f32;
  // Of the half-angle.
  cosine: f32;
  sine: f32;
}

@inline export function coneOf(args: Args): Cone {
  return changetype<Cone>(args.reals.at(Arg.Cone));
}

/** This takes longer than a short query, so rows that share an angle share its result. */
export function openCone(args: Args): void {
  const halfAngle = <f64>args.reals[Arg.HalfAngle];
  coneOf(args).cosine = <f32>cosine(halfAngle);
  coneOf(args).sine = <f32>cosine(abs(RIGHT_ANGLE - halfAngle));
}

export function aimCone(args: Args): void {
  const facing = args.reals.from(Arg.Facing);
  const x = <f64>facing[0];
  const y = <f64>facing[1];
  const z = <f64>facing[2];
  const length = sqrt(x * x + y * y + z * z);
  const cone = coneOf(args);
  cone.x = <f32>(x / length);
  cone.y = <f32>(y / length);
  cone.z = <f32>(z / length);
}

/** About how much of a ball around its tip it takes in. Only speed depends on it. */
@inline export function shareOfCone(args: Args, dims: i32): f32 {
  return fastMax(
    dims == 2 ? args.reals[Arg.HalfAngle] / <f32>(2 * RIGHT_ANGLE) : (1 - coneOf(args).cosine) / 2,
    1.0 / 64,
  );
}

@inline function crossed(a: Floats, b: Floats, axisA: f32, axisB: f32): Floats {
  return F.sub(F.mul(a, F.splat(axisB)), F.mul(b, F.splat(axisA)));
}

/** From the cone's axis to places, given from its tip. */
@inline function offAxis<D>(cone: Cone, x: Floats, y: Floats, z: Floats): Floats {
  const aboutZ = crossed(x, y, cone.x, cone.y);
  if (!is3D<D>()) return F.abs(aboutZ);
  return F.sqrt(squaredLength<D>(crossed(y, z, cone.y, cone.z), crossed(z, x, cone.z, cone.x), aboutZ));
}

/** It is used on a walk for Near. */
@unmanaged
export class InCone {
  @inline get output(): Output {
    return Output.KeysAndIds;
  }

  @inline item<D, S>(ctx: Context, at: usize, pitch: i32): Ints {
    const cone = coneOf(ctx.args);
    const tip = ctx.probe.at(0);
    const x = offsetFrom(at, pitch, tip, 4, 0);
    const y = offsetFrom(at, pitch, tip, 4, 1);
    const z = offsetFrom(at, pitch, tip, 4, zAxis<D>());
    const distance = F.sqrt(squaredLength<D>(x, y, z));
    const along = sumOfAxes<D>(F.mul(x, F.splat(cone.x)), F.mul(y, F.splat(cone.y)), F.mul(z, F.splat(cone.z)));
    const across = offAxis<D>(cone, x, y, z);

    // The same two, measured from the cone's side. Behind a narrow cone, its nearest place is its tip.
    const alongSide = F.add(F.mul(along, F.splat(cone.cosine)), F.mul(across, F.splat(cone.sine)));
    const outside = F.sub(F.mul(across, F.splat(cone.cosine)), F.mul(along, F.splat(cone.sine)));
    const isBehind = M.and(F.less(alongSide, F.splat(0)), F.less(F.splat(0), F.splat(cone.cosine)));
    const radius = isSolid<S>() ? fieldOf(at, pitch, dimsOf<D>()) : F.splat(0);
    const touches = F.atMost(F.choose(isBehind, distance, outside), F.add(radius, F.mul(distance, F.splat(LEEWAY))));
    return I.choose(touches, keysFrom<D, S>(at, pitch, tip, 4), I.splat(MISS));
  }
}
