/** nearfield on the rows of the `levels` suite. */
import { Hits, Moves, type Spatial, type SpatialIndex, type Structure } from 'nearfield';
import { measuring, type Player } from '../contenders/player.js';
import { toPlace, type World } from '../harness/world.js';
import { MOVER_RADIUS } from '../scenes/levels.js';

export function playLevel(spatial: Spatial, { scene, positions, task }: World, structure: Structure): Player {
  const { indices, from, to, ...rays } = scene.level!;
  const [origins, directions] = [rays.origins, rays.directions].map((it) => it.map(toPlace));
  const create = (): SpatialIndex =>
    task.dims === 3
      ? spatial.createMesh(positions, indices, { structure })
      : spatial.createWalls(
          Array.from({ length: positions.length / 10 }, (_, i) => positions.subarray(10 * i, 10 * i + 10)),
          { closed: true, structure },
        );
  let level = create();

  const first = { limit: 1, out: new Hits() };
  const cast = (i: number): number =>
    level.raycast(origins[i], directions[i], first).count ? first.out.distance(0) : -1;
  if (task.work === 'mesh-ray') return measuring(cast);
  if (task.work === 'mesh-build') {
    return measuring(() => {
      level.dispose();
      level = create();
      return cast(0);
    });
  }
  if (task.work === 'mesh-closest') {
    // With the normal, which the point itself is found from.
    const options = { normals: true, out: new Hits() };
    return measuring((i) => level.nearest(origins[i], 1, options).distance(0));
  }
  const [starts, goals] = [from, to].map((it) => it.subarray(0, task.queries * task.dims));
  const options = { radius: MOVER_RADIUS, up: task.dims === 3 ? [0, 1, 0] : undefined, out: new Moves() };
  return {
    run: () => level.slideEach(starts, goals, options),
    answer: () => Float64Array.from(options.out.positions),
  };
}
