// The checks of `load({ debug: true })` on an index's arrays, made by comparing them with copies.

import type { Block } from './block.js';

/** One of the numbers that the kernel reads for an item. */
interface Field {
  name: string;
  read(block: Block, id: number): number;
}

interface ReplacedArray {
  name: string;
  array: Float32Array | Uint32Array;
  copy: Float32Array | Uint32Array;
}

function fieldsOf({ config: { dims, width, rotationWidth }, sizesEach }: Block): Field[] {
  const axes = dims === 3 ? [0, 1, 2] : [0, width - 1];
  const fields = axes.map((axis): Field => ({
    name: 'xyz'[axis],
    read: (block, id) => block.positions[block.placeOf(id, axis)],
  }));
  if (sizesEach === 1) fields.push({ name: 'the radius', read: (block, id) => block.sizes[id] });
  for (const axis of sizesEach > 1 ? axes : [])
    fields.push({
      name: `the half-size ${'xyz'[axis]}`,
      read: (block, id) => block.sizes[id * width + axis],
    });
  for (let part = 0; part < rotationWidth; part++)
    fields.push({ name: 'the rotation', read: (block, id) => block.rotations[id * rotationWidth + part] });
  return [...fields, { name: 'the layers', read: (block, id) => block.layers[id] }];
}

export class ArrayWatcher {
  private readonly fields: Field[];
  /** For each id, its fields as the kernel last read them. */
  private lastRead: Float64Array;
  private readonly replaced: ReplacedArray[] = [];

  constructor(block: Block) {
    this.fields = fieldsOf(block);
    this.lastRead = new Float64Array(block.capacity * this.fields.length);
  }

  noteRead(block: Block, id: number): void {
    const { fields, lastRead } = this;
    for (let i = 0; i < fields.length; i++) lastRead[id * fields.length + i] = fields[i].read(block, id);
  }

  noteReadAll(block: Block): void {
    for (const id of block.listIds()) this.noteRead(block, id);
  }

  noteGrowth(old: Block, block: Block): void {
    const lastRead = new Float64Array(block.capacity * this.fields.length);
    lastRead.set(this.lastRead);
    this.lastRead = lastRead;
    const { positions, sizes, rotations, layers, sizesEach } = old;
    const arrays = { positions, [sizesEach === 1 ? 'radii' : 'halfSizes']: sizes, rotations, layers };
    for (const [name, array] of Object.entries(arrays))
      this.replaced.push({ name, array, copy: array.slice() });
  }

  /** Throws if a query might miss something that the caller has written. */
  check(block: Block): void {
    for (const { name, array, copy } of this.replaced) {
      const place = array.findIndex((value, i) => !Object.is(value, copy[i]));
      if (place < 0) continue;
      throw new TypeError(
        `${name}[${place}] was set to ${array[place]} in an array that reserve() has replaced: read index.${name} again after reserve()`,
      );
    }
    for (const id of block.listIds()) this.checkItem(block, id);
  }

  private checkItem(block: Block, id: number): void {
    const { fields, lastRead } = this;
    for (let i = 0; i < fields.length; i++) {
      const now = fields[i].read(block, id);
      const then = lastRead[id * fields.length + i];
      if (now === then) continue;
      throw new TypeError(
        `${fields[i].name} of item ${id} is ${now}, but was ${then} when last read: call update(${id}) or update() before a query`,
      );
    }
  }
}
