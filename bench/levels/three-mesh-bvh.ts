/** three-mesh-bvh on the rows of the `levels` suite. */
import { type Box3, BufferAttribute, BufferGeometry, DoubleSide, Ray, Sphere, Vector3 } from 'three';
import { CENTER, MeshBVH, SAH, type ExtendedTriangle, type HitPointInfo } from 'three-mesh-bvh';
import { measuring, type Player } from '../contenders/player.js';
import type { World } from '../harness/world.js';
import { MOVER_RADIUS } from '../scenes/levels.js';

/** As its own examples do: takes the whole step, and pushes the ball out of each triangle that it is then in. */
function slides({ scene, task }: World, tree: MeshBVH): Player {
  const { to } = scene.level!;
  const ends = new Float64Array(3 * task.queries);
  const ball = new Sphere(new Vector3(), MOVER_RADIUS);
  const away = new Vector3();
  const callbacks = {
    intersectsBounds: (box: Box3): boolean => box.intersectsSphere(ball),
    intersectsTriangle(triangle: ExtendedTriangle): void {
      const distance = triangle.closestPointToPoint(ball.center, away).sub(ball.center).length();
      if (distance < MOVER_RADIUS) ball.center.addScaledVector(away, 1 - MOVER_RADIUS / distance);
    },
  };
  return {
    run() {
      for (let at = 0; at < ends.length; at += 3) {
        ball.center.fromArray(to, at);
        tree.shapecast(callbacks);
        ball.center.toArray(ends, at);
      }
    },
    answer: () => ends,
  };
}

/** With no `leafSize` it builds as by default. Otherwise it takes its slower build, which gives the quickest queries. */
export function play(world: World, leafSize?: number): Player {
  const { positions, scene, task } = world;
  const { indices, origins, directions } = scene.level!;
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  const build = (): MeshBVH =>
    // It reorders the indices.
    new MeshBVH(
      geometry.setIndex(new BufferAttribute(indices.slice(), 1)),
      leafSize ? { strategy: SAH, targetLeafSize: leafSize } : { strategy: CENTER },
    );
  let tree = build();

  const rays = origins.map((origin, i) => new Ray(new Vector3(...origin), new Vector3(...directions[i])));
  const cast = (i: number): number => tree.raycastFirst(rays[i], DoubleSide)?.distance ?? -1;
  if (task.work === 'mesh-ray') return measuring(cast);
  if (task.work === 'mesh-build') return measuring(() => ((tree = build()), cast(0)));
  if (task.work === 'slide') return slides(world, tree);
  const nearest = { point: new Vector3() } as HitPointInfo;
  return measuring((i) => tree.closestPointToPoint(rays[i].origin, nearest)!.distance);
}
