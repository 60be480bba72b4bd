// Asks large batches of a mesh, with threads and without.
import { load } from 'nearfield';
import { watchClaims } from './crowd.js';
import { request, show } from './page.js';

const SIDE = 100;
const MOVERS = 3000;
const FRAMES = 5;

const list = (count, make) => Array.from({ length: count }, (_, i) => make(i)).flat();
const cornerOf = (cell) => cell + Math.floor(cell / (SIDE - 1));

const vertices = list(SIDE ** 2, (i) => [i % SIDE, (i * i * 0.37) % 1, Math.floor(i / SIDE)]);
const indices = list((SIDE - 1) ** 2, (i) => [0, SIDE, 1, 1, SIDE, SIDE + 1].map((it) => cornerOf(i) + it));
const from = Float32Array.from(list(MOVERS, (i) => [(i * 0.731) % 95, 2.5, (i * 0.377) % 95]));
const steps = list(MOVERS, (i) => [i % 3, -3, 1]);
const to = from.map((it, i) => it + steps[i]);

/** Each gives its answer's arrays, of which the first has the triangles that were met. */
const CALLS = {
  sweepEach(mesh) {
    const { ids, offsets, distances } = mesh.sweepEach(from, to, { radius: 0.4 });
    return [ids, offsets, distances];
  },
  slideEach(mesh) {
    const { touched, positions, grounded } = mesh.slideEach(from, to, {
      radius: 0.4,
      height: 1.8,
      up: [0, 1, 0],
    });
    return [touched.ids, touched.offsets, touched.normals, positions, grounded];
  },
};

const bytesOf = (arrays) =>
  arrays.map((it) => new Uint8Array(it.buffer, it.byteOffset, it.byteLength)).join(';');

async function compareCalls() {
  const spatial = await load(request);
  const [shared, alone] = [spatial, await load()].map((it) => it.createMesh(vertices, indices));
  const claims = watchClaims();
  const report = {};
  for (const [name, call] of Object.entries(CALLS)) {
    const answer = call(alone);
    const [expected, hasMet] = [bytesOf(answer), answer[0].length >= MOVERS / 2];
    let isSame = true;
    claims.hasHelped = false;
    for (let frame = 0; frame < FRAMES || (spatial.threads > 1 && !claims.hasHelped && frame < 300); frame++)
      isSame = bytesOf(call(shared)) === expected && isSame;
    report[name] = { isSame, hasMet, ...claims };
  }
  const { threads, threadsFallbackReason } = spatial;
  return JSON.stringify({ threads, threadsFallbackReason, ...report });
}

compareCalls().then(show, (error) => show(JSON.stringify({ error: String(error) })));
