import type { Format, Item } from '../support/items.js';
import { Oracle } from '../support/oracle.js';
import type { Terrain } from '../support/scenes.js';

/** `isPoisoned` marks an item with a number that the index must refuse. */
export type Written = Item & { isPoisoned?: boolean };

/** What an index should know. It never looks at a real one. */
export class Model {
  /** What was last written to the item arrays, for any id. No answer depends on it until it is read. */
  readonly written = new Map<number, Written>();
  /** The present items, as a build, insert or update last read them. */
  readonly items = new Map<number, Item>();
  readonly oracle: Oracle;

  constructor(
    format: Format,
    public capacity: number,
    /** Where new items and questions come from. */
    public land: Terrain,
  ) {
    this.oracle = new Oracle(format);
  }

  read(id: number) {
    const item = this.written.get(id);
    this.items.set(id, item);
    this.oracle.set(id, item);
  }

  /** Of these ids, the ones that a call would refuse to read. */
  poisonedIds(ids = [...this.items.keys()]) {
    return ids.filter((id) => this.written.get(id).isPoisoned);
  }

  remove(id: number) {
    this.oracle.remove(id);
    return this.items.delete(id);
  }

  clear() {
    this.oracle.clear();
    this.items.clear();
  }
}
