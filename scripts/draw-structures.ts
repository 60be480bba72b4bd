/** Draws every structure's `cells()` over one uneven scene, into docs/images/structures/. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { load, type Cell, type IndexOptions } from 'nearfield';

const FOLDER = new URL('../docs/images/structures/', import.meta.url);
const SIDE = 320;
const MARGIN = 4;

// Mid-tones on no background, which read on light and dark pages alike.
const ITEM_COLOUR = '#e8772e';
const CELL_COLOUR = '#3f8fdc';
const LEVEL_COLOURS = [CELL_COLOUR, '#2fa672', '#b072e0', '#d9577f'];

type Vector = ArrayLike<number>;
type Projection = (point: Vector) => [number, number];

interface Item {
  centre: number[];
  radius: number;
}

interface Picture {
  title: string;
  options: Omit<IndexOptions, 'capacity'>;
}

const square = { min: [0, 0], max: [SIDE, SIDE] };
const cube = { min: [0, 0, 0], max: [SIDE, SIDE, SIDE] };
const leafSize = 8;
const cellSize = 20;

const PICTURES = {
  'brute-force': { title: 'Brute force', options: { structure: 'brute-force' } },
  quadtree: { title: 'Quadtree', options: { structure: 'quadtree', leafSize, bounds: square } },
  'quadtree-median': {
    title: 'Quadtree split at medians',
    options: { structure: 'quadtree', split: 'median', leafSize, bounds: square },
  },
  octree: { title: 'Octree', options: { structure: 'octree', axes: 'xyz', leafSize: 32, bounds: cube } },
  'kd-tree': { title: 'K-d tree', options: { structure: 'kd-tree', leafSize } },
  bvh: { title: 'BVH split at medians', options: { structure: 'bvh', leafSize, margin: 0 } },
  'bvh-sah': {
    title: 'BVH split by surface area',
    options: { structure: 'bvh', split: 'sah', leafSize, margin: 0 },
  },
  grid: { title: 'Grid', options: { structure: 'grid', cellSize, bounds: square } },
  'spatial-hash': { title: 'Spatial hash', options: { structure: 'spatial-hash', cellSize } },
  'hierarchical-grid': {
    title: 'Hierarchical grid',
    options: { structure: 'hierarchical-grid', cellSize: 10 },
  },
} satisfies Record<string, Picture>;

/** Three clumps, some strays and a few giants. Seeded, so that the files change only when a structure does. */
function scene(): Item[] {
  let state = 7;
  const random = (): number => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
  const bell = (): number => random() + random() + random() - 1.5;
  const clump = (count: number, middle: number[], spread: number): Item[] =>
    Array.from({ length: count }, () => ({ centre: middle.map((it) => it + spread * bell()), radius: 1.5 }));
  const stray = (): Item => ({ centre: [0, 1, 2].map(() => 4 + (SIDE - 8) * random()), radius: 1.5 });
  return [
    ...clump(110, [88, 228, 90], 50),
    ...clump(60, [236, 92, 220], 36),
    ...clump(30, [255, 262, 60], 18),
    ...Array.from({ length: 26 }, stray),
    { centre: [62, 58, 250], radius: 17 },
    { centre: [196, 182, 130], radius: 9 },
    { centre: [134, 104, 60], radius: 8 },
    { centre: [288, 180, 270], radius: 4 },
  ];
}

const flat: Projection = (point) => [point[0], SIDE - point[1]];

/** Cabinet projection: depth runs up and to the right, and the whole cube fits the square. */
const oblique: Projection = (point) => [
  0.72 * point[0] + 0.28 * point[2],
  SIDE - (0.72 * point[1] + 0.22 * point[2] + 0.03 * SIDE),
];

const rounded = (value: number): number => Math.round(value * 10) / 10;

/** The path of a rectangle's four edges, or of a box's twelve. */
function outline({ min, max }: Pick<Cell, 'min' | 'max'>, project: Projection): string {
  const corner = (bits: number): string =>
    project([0, 1, 2].map((axis) => ((bits >> axis) & 1 ? max : min)[axis]))
      .map(rounded)
      .join(' ');
  const face = (z: number): string => `M${[0, 1, 3, 2].map((bits) => corner(bits + z)).join(' ')}z`;
  if (min.length === 2) return face(0);
  return face(0) + face(4) + [0, 1, 2, 3].map((bits) => `M${corner(bits)} ${corner(bits + 4)}`).join('');
}

/** One path a depth, heavier toward the root. Where there are levels of grid, each has its colour. */
function drawCells(cells: Cell[], project: Projection, hasLevels: boolean): string[] {
  const depths = [...new Set(cells.map((cell) => cell.depth))].sort((a, b) => a - b);
  return depths.flatMap((depth, rank) => {
    const layer = cells.filter((cell) => cell.depth === depth);
    const colour = hasLevels ? LEVEL_COLOURS[rank % LEVEL_COLOURS.length] : CELL_COLOUR;
    const width = hasLevels || depths.length === 1 ? 0.9 : rounded(Math.max(1.8 - 0.35 * rank, 0.6));
    const path = (some: Cell[]): string => some.map((cell) => outline(cell, project)).join('');
    const occupied = layer.filter((cell) => cell.leaf && cell.count > 0 && cell.min.length === 2);
    return [
      ...(occupied.length ? [`<path fill="${colour}" fill-opacity=".13" d="${path(occupied)}"/>`] : []),
      `<path fill="none" stroke="${colour}" stroke-width="${width}" d="${path(layer)}"/>`,
    ];
  });
}

/** `cells()` leaves out empty cells, which a grid pays for and a hash does not. */
function drawEmptyCells(): string {
  const rules = Array.from({ length: SIDE / cellSize + 1 }, (_, i) => i * cellSize);
  const path = rules.map((at) => `M${at} 0V${SIDE}M0 ${at}H${SIDE}`).join('');
  return `<path stroke="${CELL_COLOUR}" stroke-opacity=".5" stroke-width=".6" d="${path}"/>`;
}

function drawItems(items: Item[], project: Projection): string[] {
  const scale = project([1, 0, 0])[0];
  return items.map(({ centre, radius }) => {
    const [x, y] = project(centre).map(rounded);
    const glassy = radius > 2 ? ' fill-opacity=".55"' : '';
    return `<circle cx="${x}" cy="${y}" r="${rounded(Math.max(radius * scale, 1.5))}"${glassy}/>`;
  });
}

const spatial = await load();
const items = scene();
mkdirSync(FOLDER, { recursive: true });

for (const [name, { title, options }] of Object.entries(PICTURES)) {
  const isSolid = options.structure === 'octree';
  const index = spatial.createIndex({ ...options, capacity: items.length, shape: 'sphere' });
  index.radii.set(items.map(({ radius }) => radius));
  index.buildFrom(items.flatMap(({ centre }) => centre.slice(0, isSolid ? 3 : 2)));

  const project = isSolid ? oblique : flat;
  const viewBox = [-MARGIN, -MARGIN, SIDE + 2 * MARGIN, SIDE + 2 * MARGIN].join(' ');
  const lines = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${SIDE}" height="${SIDE}" viewBox="${viewBox}" role="img" stroke-linejoin="round">`,
    `<title>${title}</title>`,
    ...(options.structure === 'grid' ? [drawEmptyCells()] : []),
    ...drawCells(index.cells(), project, options.structure === 'hierarchical-grid'),
    `<g fill="${ITEM_COLOUR}">${drawItems(items, project).join('')}</g>`,
    '</svg>\n',
  ];
  writeFileSync(new URL(`${name}.svg`, FOLDER), lines.join('\n'));
}
