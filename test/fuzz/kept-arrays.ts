import { write, type Format, type Item } from '../support/items.js';
import { literal, type Transcript, trimmed } from './transcript.js';

/** An index's arrays on every build, as a program might keep them from before a `reserve` or a `dispose`. */
export class KeptArrays {
  readonly capacity: number;
  private readonly name: string;
  private readonly builds;

  constructor(
    indexes,
    indexName: string,
    private readonly transcript: Transcript,
  ) {
    this.capacity = indexes[0].capacity;
    this.builds = indexes.map((index) => ({ ...index, capacity: index.capacity }));
    this.name = `kept${transcript.lines.length}`;
    transcript.add(() => `${this.name} = { ...${indexName}, capacity: ${this.capacity} };`);
  }

  /** Whether the index, on the first build, still has its arrays in the same place. */
  areViewsOf({ positions }) {
    const [{ positions: kept }] = this.builds;
    return kept.buffer === positions.buffer && kept.byteOffset === positions.byteOffset;
  }

  write(format: Format, id: number, item: Item) {
    this.transcript.add(
      () => `write(${this.name}, ${literal(format)}, ${id}, ${literal(trimmed(item, format.shape))});`,
    );
    for (const arrays of this.builds) write(arrays, format, id, item);
  }

  fill(value: number) {
    this.transcript.add(() => `for (const it of Object.values(${this.name})) it?.fill?.(${literal(value)});`);
    for (const arrays of this.builds) for (const it of Object.values(arrays)) it?.fill?.(value);
  }
}
