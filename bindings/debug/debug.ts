// How `load({ debug: true })` finds a forgotten `update`: by comparing an index's arrays with a copy.

import type { Watcher } from '../calls/index-state.js';
import { type Block, nameCoordinate } from '../runtime/block.js';

/** One of the numbers that the kernel reads for an item. */
interface Field {
  name: string;
  read(block: Block, id: number): number;
}

function fieldsOf({ config }: Block): Field[] {
  const { dims, width, rotationWidth, sizesEach } = config;
  const axes = dims === 3 ? [0, 1, 2] : [0, width - 1];
  const fields: Field[] = [];
  for (let vertex = 0; vertex < config.pointsEach; vertex++) {
    for (const axis of axes)
      fields.push({
        name: nameCoordinate(config, vertex, axis),
        read: (block, id) => block.positions[block.placeOf(id, vertex * width + axis)],
      });
  }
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

export class ArrayWatcher implements Watcher {
  private readonly fields: Field[];
  /** For each id, its fields as the kernel last read them. */
  private lastRead: Float64Array;

  constructor(block: Block) {
    this.fields = fieldsOf(block);
    this.lastRead = new Float64Array(block.room * this.fields.length);
  }

  noteRead(block: Block, id: number): void {
    const { fields, lastRead } = this;
    for (let i = 0; i < fields.length; i++) lastRead[id * fields.length + i] = fields[i].read(block, id);
  }

  noteReadAll(block: Block): void {
    for (const id of block.listIds()) this.noteRead(block, id);
  }

  noteMove(block: Block): void {
    const lastRead = new Float64Array(block.room * this.fields.length);
    lastRead.set(this.lastRead);
    this.lastRead = lastRead;
  }

  /** Throws if the caller has written something that a query would not see. */
  check(block: Block): void {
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
