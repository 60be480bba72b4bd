/** Sets a contender up. Libraries load on demand, so that a worker holds only its own. */
import type { Contender } from '../harness/task.js';
import type { World } from '../harness/world.js';
import type { Player } from './player.js';

export async function enter(world: World, contender: Contender): Promise<Player> {
  switch (contender.library) {
    case 'nearfield':
      return (await import('./nearfield.js')).play(world, contender);
    case 'flatbush':
      return (await import('./flatbush.js')).play(world, contender.size);
    case 'kdbush':
      return (await import('./kdbush.js')).play(world, contender.size);
    case 'd3-quadtree':
      return (await import('./d3-quadtree.js')).play(world);
    case 'static-kdtree':
      return (await import('./static-kdtree.js')).play(world);
    case 'bvh.js':
      return (await import('./bvh.js')).play(world);
    case 'detect-collisions':
      return world.task.work === 'objects'
        ? (await import('../objects/detect-collisions.js')).play(world, contender.size)
        : (await import('./detect-collisions.js')).play(world, contender.size);
    case 'three-mesh-bvh':
      return (await import('../levels/three-mesh-bvh.js')).play(world, contender.size);
    case 'Rapier':
      return (await import('./rapier.js')).play(world);
    case 'grid':
      return (await import('./grid.js')).play(world, contender.size!);
    case 'filtered closest':
      return (await import('../sight/nearfield.js')).playFiltered(world);
    case 'heap scan':
      return new (await import('./heap-scan.js')).HeapScan(world);
    case 'tuned scan':
      return (await import('./tuned-scan.js')).tunedScan(world);
  }
}
