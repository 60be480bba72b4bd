// Turned boxes, sweeps, exact tests and contacts.
import type { Report } from '../report.js';
import type { World } from './worlds.js';

export function askExactly({ index, walls, axes, shape, format, variant }: World, report: Report): void {
  const answer = (step: string, value: unknown): void => report.answer(`${format}: ${step}`, value, variant);
  const [from, to] = [
    [-18, -9, -12],
    [17, 11, 14],
  ];

  const rotation = axes === 'xyz' ? { x: 1, y: 2, z: 3, w: 4 } : [3, 4];
  answer('withinOrientedBox', index.withinOrientedBox([1, 2, 3], [15, 6, 9], rotation, { limit: 20 }).ids);

  const swept = index.sweep(from, to, { radius: 6, normals: true, mask: 3, exclude: 4, maxDistance: 45 });
  answer('sweep', [swept.ids, swept.distances, swept.normals, swept.normal(0)]);
  const refine = (id: number, distance: number): number => (id % 2 ? Infinity : distance + (id % 5));
  const refined = index.sweep(from, to, { radius: 8, refine, limit: 3, filter: (id) => id > 2 });
  answer('sweep with refine', [refined.ids, refined.distances]);
  answer('raycast with refine', index.raycast(from, [1, 0, 0], { radius: 12, refine }).distances);

  const bare = index.withinRadius(from, 25, { distances: false });
  answer('withinRadius with no distances', [bare.ids, bare.distances]);

  const distance = shape === 'point' || shape === 'sphere' ? 2 : 0;
  const within = index.pairs({ distance: 3 * distance, contacts: true });
  answer('pairs with contacts', [within.ids, within.normals, within.depths, within.depth(0), [...within]]);
  const against = index.pairs({ against: walls, distance, between: [1, 2], contacts: true });
  answer('pairs against', [against.ids, against.normals, against.depths]);

  if (shape !== 'box') return;
  const [positions, halfSizes] = [index.positions.slice(), index.halfSizes!.slice()];
  index.setBox(0, [0.1, 0.2, 0.3], [0.7, 0.9, 1.1]);
  index.update(0);
  const corners = [
    [0.1, 0.2, 0.3],
    [0.7, 0.9, 1.1],
  ];
  const holdsCorners = corners.every((corner) => index.withinRadius(corner, 0).ids.includes(0));
  report.check(`${format}: setBox takes in its corners`, holdsCorners, variant);
  index.positions.set(positions);
  index.halfSizes!.set(halfSizes);
  index.update();
}
