// The saved format, read and written by docs/format.md alone, and with someone else's XXH32.
import xxhash from 'xxhash-wasm';
import { dimsOf, project, widthOf } from './items.js';

const { h32Raw } = await xxhash();

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Makes the length and the checksum right. */
export function sealed(bytes: Uint8Array) {
  const whole = new Uint8Array(Math.max(16 * Math.ceil(bytes.length / 16), 32));
  whole.set(bytes);
  viewOf(whole).setUint32(8, whole.length, true);
  viewOf(whole).setUint32(12, h32Raw(whole.subarray(16), 0), true);
  return whole;
}

export function optionsOf(bytes: Uint8Array) {
  const options = JSON.parse(
    new TextDecoder().decode(bytes.subarray(32, 32 + 4 * viewOf(bytes).getUint32(16, true))),
  );
  return { axes: options.structure === 'octree' ? 'xyz' : 'xy', shape: 'point', ...options };
}

/** Every section, as words. */
export function parse(bytes: Uint8Array) {
  const options = optionsOf(bytes);
  const {
    capacity,
    axes,
    shape,
    stride = widthOf(axes) * ({ capsule: 2, triangle: 3 }[shape] ?? 1),
  } = options;
  const words = new Uint32Array(bytes.slice().buffer);
  let at = 8 + words[4];
  const take = (count: number) => words.slice(at, (at += count));
  return {
    options,
    positions: take(capacity * stride),
    sizes: take(capacity * ({ point: 0, sphere: 1, capsule: 1, triangle: 0 }[shape] ?? widthOf(axes))),
    rotations: take(shape === 'oriented-box' ? capacity * (2 * dimsOf(axes) - 2) : 0),
    layers: take(capacity),
    lines: take(shape === 'capsule' ? capacity : 0),
    ids: take(words[5]),
    splits: take(words[6]),
    built: words[7],
  };
}

export function compose({
  options,
  positions,
  sizes = [],
  rotations = [],
  layers,
  ids,
  splits = [],
  built = 0,
}) {
  const json = JSON.stringify(options);
  const text = new Uint32Array(new TextEncoder().encode(json.padEnd(4 * Math.ceil(json.length / 4))).buffer);
  const header = [0x4446524e, 1, 0, 0, text.length, ids.length, splits.length, built];
  const words = [header, text, positions, sizes, rotations, layers, ids, splits].flatMap((it) => [...it]);
  return sealed(new Uint8Array(Uint32Array.from(words).buffer));
}

/** The items that some bytes hold, by id. */
export function itemsIn(bytes: Uint8Array) {
  const { options, layers, ids, ...sections } = parse(bytes);
  const { capacity, axes, layout, stride = widthOf(axes), offset = 0 } = options;
  const [positions, sizes, rotations] = ['positions', 'sizes', 'rotations'].map(
    (it) => new Float32Array(sections[it].buffer),
  );
  const turn = 2 * dimsOf(axes) - 2;
  const centreOf = (id: number) =>
    [0, 1, 2].map(
      (axis) => positions[layout === 'planar' ? axis * capacity + id : id * stride + offset + axis],
    );
  return new Map(
    [...ids].map((id) => [
      id,
      {
        centre: project(axes, centreOf(id)),
        radius: sizes[id] ?? 0,
        halfSize: project(axes, sizes, id * widthOf(axes)),
        rotation: [...rotations.subarray(id * turn, (id + 1) * turn)],
        layers: layers[id],
      },
    ]),
  );
}
