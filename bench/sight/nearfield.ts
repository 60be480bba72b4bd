/** nearfield on the `sight` row: in one batch, and as a peer, by a `closest` with a `filter` for each unit. */
import { Hits, load, Neighborhoods, type Spatial, type SpatialIndex, type Structure } from 'nearfield';
import type { Player } from '../contenders/player.js';
import type { World } from '../harness/world.js';
import { HALF_ANGLE } from '../scenes/units.js';

interface Field {
  units: SpatialIndex;
  walls: SpatialIndex;
  /** For each unit, the layer of its enemies. */
  masks: Uint32Array;
}

function createField(spatial: Spatial, world: World, structure: Structure): Field {
  const { teams, walls } = world.scene.battle!;
  const units = spatial.createIndex({ capacity: teams.length, structure });
  world.moveInto(units.positions);
  units.layers.set(teams.map((team) => 1 << team));
  units.build(teams.length);
  const lines = Array.from({ length: walls.length / 4 }, (_, i) => walls.subarray(4 * i, 4 * i + 4));
  return { units, walls: spatial.createWalls(lines), masks: Uint32Array.from(teams, (team) => 2 >> team) };
}

export function playSight(spatial: Spatial, world: World, structure: Structure): Player {
  const { units, walls, masks } = createField(spatial, world, structure);
  const options = {
    mask: masks,
    maxDistance: world.task.reach,
    facing: world.scene.battle!.facings,
    halfAngle: HALF_ANGLE,
    blockedBy: walls,
    out: new Neighborhoods(),
  };
  return {
    run() {
      units.update();
      units.nearestEach(world.positions, 1, options);
    },
    answer() {
      const { offsets, ids } = options.out;
      return Int32Array.from(masks, (_, id) => (offsets[id] < offsets[id + 1] ? ids[offsets[id]] : -1));
    },
  };
}

export async function playFiltered(world: World): Promise<Player> {
  const { units, walls, masks } = createField(await load({ backend: 'simd' }), world, 'auto');
  const { positions } = world;
  const { facings } = world.scene.battle!;
  const cosine = Math.cos(HALF_ANGLE);
  const targets = new Int32Array(masks.length);
  const from = { x: 0, y: 0 };
  const to = { x: 0, y: 0 };
  const anyWall = { limit: 1, sorted: false, out: new Hits() };
  let asker = 0;
  const filter = (id: number): boolean => {
    const dx = (to.x = positions[2 * id]) - from.x;
    const dy = (to.y = positions[2 * id + 1]) - from.y;
    const ahead = dx * facings[2 * asker] + dy * facings[2 * asker + 1];
    return ahead >= cosine * Math.sqrt(dx * dx + dy * dy) && walls.sweep(from, to, anyWall).count === 0;
  };
  const options = { mask: 0, maxDistance: world.task.reach, filter };
  return {
    run() {
      units.update();
      for (asker = 0; asker < targets.length; asker++) {
        from.x = positions[2 * asker];
        from.y = positions[2 * asker + 1];
        options.mask = masks[asker];
        targets[asker] = units.closest(from, options);
      }
    },
    answer: () => targets,
  };
}
