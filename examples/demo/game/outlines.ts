/** Draws up the polygons that are the game's walls. */
import { EDGE, length, polar, type Outline, type Vector } from './world.js';

/** From a polygon's middle to its farthest corner. */
const LARGEST = 90;
/** The least gap between two, which the ship fits through. */
const PASSAGE = 24;
/** No wall comes this near to where the ship starts. */
const CLEARING = 50;
const ELBOW_THICKNESS = 11;

const between = (min: number, max: number): number => min + (max - min) * Math.random();

/** Convex, as its corners lie on an ellipse. */
function boulder(size: number): Vector[] {
  const corners = Math.floor(between(4, 8));
  const [long, short] = [size * between(0.45, 0.7), size * between(0.2, 0.4)];
  return Array.from({ length: corners }, (_, i) => {
    const { x, y } = polar(1, (2 * Math.PI * (i + between(0, 0.5))) / corners);
    return { x: long * x, y: short * y };
  });
}

/** Two arms, with a corner between them that catches monsters. */
function elbow(size: number): Vector[] {
  const halfAngle = between(0.7, 1.3);
  const tip = polar(size - ELBOW_THICKNESS, halfAngle);
  const out = polar(ELBOW_THICKNESS, halfAngle + Math.PI / 2);
  const arm = [tip, { x: tip.x + out.x, y: tip.y + out.y }];
  const back = { x: -ELBOW_THICKNESS / Math.sin(halfAngle), y: 0 };
  return [{ x: 0, y: 0 }, ...arm, back, ...arm.map(({ x, y }) => ({ x, y: -y })).reverse()];
}

/** Each has a circle to itself, so that no two overlap or shut anything in. */
export function scatterOutlines(count: number): Outline[] {
  // Circles dropped at random jam when they cover about half of the world, so these stay short of that.
  const largest = Math.min((0.84 * EDGE) / Math.sqrt(count) - PASSAGE / 2, LARGEST);
  const circles = [{ x: 0, y: 0, size: CLEARING - PASSAGE }];
  const outlines: Outline[] = [];
  while (outlines.length < count) {
    const size = largest * between(0.7, 1);
    const [x, y] = [0, 1].map(() => (EDGE - size - PASSAGE) * between(-1, 1));
    if (circles.some((it) => length(it.x - x, it.y - y) < it.size + size + PASSAGE)) continue;
    circles.push({ x, y, size });
    const turn = polar(1, between(0, 2 * Math.PI));
    const corners = Math.random() < 0.5 ? boulder(size) : elbow(size);
    outlines.push(
      corners.map((it) => [x + it.x * turn.x - it.y * turn.y, y + it.x * turn.y + it.y * turn.x]),
    );
  }
  return outlines;
}
