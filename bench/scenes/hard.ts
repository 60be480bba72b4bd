/** Inputs of the kinds that make spatial indexes slow. All but `vast` are 2D. */
import { clustered, uniform, type Layout, type LayoutMaker } from './layouts.js';
import { SIDE } from './motion.js';
import { floats, type Random } from './random.js';

const CENTRE = SIDE / 2;

function points(count: number, point: (id: number) => number[]): Layout {
  const positions = new Float32Array(2 * count);
  for (let id = 0; id < count; id++) positions.set(point(id), 2 * id);
  return { positions };
}

function onCircle(radius: number, random: Random): number[] {
  const angle = random.between(0, 2 * Math.PI);
  return [CENTRE + radius * Math.cos(angle), CENTRE + radius * Math.sin(angle)];
}

/** The uniform scene, with what `change` returns in place of its own. */
function uniformBut(change: (count: number, random: Random) => Partial<Layout>): LayoutMaker {
  return (count, dims, random) => ({ ...uniform(count, dims, random), ...change(count, random) });
}

function spreadOver(low: number, high: number): LayoutMaker {
  return (count, dims, random) => ({ positions: floats(count * dims, () => random.between(low, high)) });
}

export const HARD_LAYOUTS = {
  collinear: (count) => points(count, (id) => [id % (count / 2), 0]),
  lattice: (count) => {
    const side = Math.ceil(Math.sqrt(count));
    return points(count, (id) => [id % side, Math.floor(id / side)].map((it) => (it * SIDE) / side));
  },
  pile: (count) => points(count, () => [1, 1]),
  outlier: (count, _, random) => {
    const inSquare = (): number[] => [random.between(0, 1), random.between(0, 1)];
    return { ...points(count, (id) => (id === 0 ? [1e17, 0] : inSquare())), place: inSquare };
  },
  'far-origin': spreadOver(1e6 - 50, 1e6 + 50),
  negative: spreadOver(-SIDE, 0),
  vast: spreadOver(0, 1e6),
  ring: (count, _, random) => ({
    ...points(count, () => onCircle(CENTRE, random)),
    place: () => [CENTRE, CENTRE],
  }),
  'far-query': uniformBut((_, random) => ({ place: () => onCircle(100 * SIDE, random) })),
  voids: (count, dims, random) => ({
    ...clustered(count, dims, random),
    place: () => [random.between(0, SIDE), random.between(0, SIDE)],
  }),
  'rare-layer': uniformBut((count) => ({
    layers: Uint32Array.from({ length: count }, (_, id) => (id % 10_000 === 0 ? 2 : 1)),
  })),
  'giant-box': uniformBut((count) => ({ halfSizes: floats(2 * count, (i) => (i < 2 ? SIDE : 0.5)) })),
  'mixed-sizes': uniformBut((count, random) => {
    const sizes = floats(count, () => 10 ** random.between(-4, 2));
    return { halfSizes: floats(2 * count, (i) => sizes[i >> 1]) };
  }),
  teleport: uniformBut(() => ({ motion: () => ({ kind: 'teleport' }) })),
  drift: uniformBut(() => ({ motion: () => ({ kind: 'drift' }) })),
  collapse: uniformBut(() => ({ motion: () => ({ kind: 'collapse' }) })),
} satisfies Record<string, LayoutMaker>;
