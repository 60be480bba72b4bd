// The map, as plain data.

import type { Point, Zone } from './things.js';

export interface Level {
  /** Polygons, as x, y, x, y and so on. The first is the outer wall, and the others stand inside it. */
  walls: number[][];
  start: Point;
  enemies: (Point & { angle: number })[];
  gems: Point[];
  zones: (Point & Pick<Zone, 'radius' | 'kind'>)[];
}

export const DUNGEON: Level = {
  walls: [
    [
      60, 20, 280, 20, 280, 210, 310, 210, 310, 20, 880, 20, 940, 80, 940, 540, 900, 580, 680, 580, 680, 400,
      650, 400, 650, 580, 20, 580, 20, 60,
    ],
    [110, 330, 300, 330, 350, 440, 322, 452, 280, 360, 110, 360],
    [480, 230, 540, 280, 500, 350, 430, 330, 420, 265],
    [640, 120, 800, 120, 800, 150, 670, 150, 670, 260, 640, 260],
    [790, 330, 860, 360, 800, 410],
    [130, 170, 170, 150, 190, 190, 150, 210],
  ],
  start: { x: 80, y: 90 },
  enemies: [
    { x: 200, y: 470, angle: -1.6 },
    { x: 470, y: 130, angle: 1.2 },
    { x: 530, y: 490, angle: 3.5 },
    { x: 790, y: 240, angle: 3 },
    { x: 850, y: 490, angle: -2 },
  ],
  gems: [
    { x: 240, y: 90 },
    { x: 70, y: 530 },
    { x: 360, y: 65 },
    { x: 605, y: 540 },
    { x: 710, y: 190 },
    { x: 730, y: 535 },
  ],
  zones: [
    { x: 80, y: 265, radius: 40, kind: 'pool' },
    { x: 870, y: 100, radius: 38, kind: 'pool' },
    { x: 630, y: 330, radius: 62, kind: 'swamp' },
    { x: 385, y: 515, radius: 55, kind: 'swamp' },
  ],
};
