// The half of an index that answers queries. See types/spatial-index.ts for the contract.

import { Arg, NONE, Structure } from '../assembly/protocol.js';
import {
  NO_OPTIONS,
  refuseDistance,
  resultFor,
  writeBetween,
  writeExclude,
  writeMask,
  writeMaxDistance,
  writePairDistance,
  writePlanes,
  writeRayRadius,
  writeSorted,
} from './arguments.js';
import { collectNearestEach, collectNeighbors, collectPairs } from './batches.js';
import type { Block } from './block.js';
import { STRUCTURE_NAMES } from './config.js';
import { Sifter } from './filter.js';
import { copyHits } from './hits.js';
import { findCell, listCells, readStats } from './inspect.js';
import { ItemSet } from './item-set.js';
import type { SingleQuery } from './kernel.js';
import { checkOrder, checkPoints, writeCorner, writeDirection, writePoint } from './points.js';
import { UNLIMITED, checkCount, checkObject, refuseType } from './refuse.js';
import { Hits, Neighborhoods, Pairs, storageOf } from './results.js';
import type * as Options from './types/queries.js';
import type { Point } from './types/queries.js';
import type { Cell, CellContents, Stats } from './types/spatial-index.js';

const enum Answer {
  Ids,
  Distances,
  /** Distances, and the limit means the nearest even when the order is free. */
  Nearest,
}

// Each query reads its own options and passes on the values. A helper that read them for all would see so
// many shapes of object that the engine would stop caching its loads.

function writeSingle(
  block: Block,
  mask: number | undefined,
  exclude: number | undefined,
  limit: number,
): void {
  writeMask(block, mask);
  writeExclude(block, exclude);
  block.kernel.ints[Arg.Limit] = limit;
}

function checkLimit(limit: number | undefined): number {
  return limit === undefined ? UNLIMITED : checkCount('limit', limit);
}

function writeNoMaxDistance(block: Block): void {
  block.kernel.floats[Arg.Distance] = Infinity;
}

function writeRings(block: Block, rings: number): void {
  const { structure } = block.config;
  if (structure !== Structure.Grid && structure !== Structure.SpatialHash) {
    refuseType(
      'rings',
      rings,
      `left out on structure '${STRUCTURE_NAMES[structure]}' (it is for 'grid' and 'spatial-hash')`,
    );
  }
  block.kernel.ints[Arg.Rings] = checkCount('rings', rings);
}

/** Passing over a single query's way of choosing items would silently give more than was asked for. */
function writeBatch(
  block: Block,
  options: Options.ClosestOptions,
  between?: readonly [number, number],
): void {
  if (options.filter !== undefined)
    refuseType('filter', options.filter, 'left out of a whole-world query (use mask)');
  if (options.exclude !== undefined)
    refuseType('exclude', options.exclude, 'left out of a whole-world query (use mask)');
  writeMask(block, options.mask);
  writeBetween(block, between);
}

export class Index extends ItemSet {
  /** One for each depth of filters within filters. */
  readonly #sifters: Sifter[] = [];
  #closest: Hits | undefined;

  #answer(
    block: Block,
    query: SingleQuery,
    answer: Answer,
    filter: ((id: number) => boolean) | undefined,
    out: Hits,
  ): Hits {
    if (filter === undefined) copyHits(block, query(block.world), answer !== Answer.Ids, storageOf(out));
    else this.#sift(block, query, answer, filter, out);
    return out;
  }

  #sift(block: Block, query: SingleQuery, answer: Answer, filter: (id: number) => boolean, out: Hits): void {
    if (typeof filter !== 'function') refuseType('filter', filter, 'a function');
    const sifter = (this.#sifters[this.filters++] ??= new Sifter());
    try {
      sifter.run(block, query, answer !== Answer.Ids, answer === Answer.Nearest, filter, storageOf(out));
    } catch (error) {
      storageOf(out).clear();
      throw error;
    } finally {
      this.filters--;
    }
  }

  override dispose(): void {
    super.dispose();
    this.#sifters.length = 0;
  }

  nearest(point: Point, k: number, options: Options.NearestOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = resultFor(options.out, Hits, 'Hits');
    const block = this.readable();
    const { rings } = options;
    writePoint('point', point, block.config.axes, block.kernel.floats, Arg.Point);
    writeSingle(block, options.mask, options.exclude, checkCount('k', k));
    if ('maxDistance' in options) writeMaxDistance(block, options);
    else writeNoMaxDistance(block);
    writeSorted(block, options.sorted);
    if (rings !== undefined) writeRings(block, rings);
    return this.#answer(
      block,
      rings === undefined ? block.exports.nearest : block.exports.nearestInRings,
      Answer.Nearest,
      options.filter,
      out,
    );
  }

  closest(point: Point, options: Options.ClosestOptions = NO_OPTIONS): number {
    const block = this.readable();
    checkObject('options', options);
    writePoint('point', point, block.config.axes, block.kernel.floats, Arg.Point);
    writeSingle(block, options.mask, options.exclude, 1);
    if ('maxDistance' in options) writeMaxDistance(block, options);
    else writeNoMaxDistance(block);
    if (options.filter === undefined) return block.exports.nearest(block.world) ? block.ids[0] : NONE;
    const hits = this.#answer(
      block,
      block.exports.nearest,
      Answer.Nearest,
      options.filter,
      (this.#closest ??= new Hits()),
    );
    return hits.count ? hits.id(0) : NONE;
  }

  withinRadius(point: Point, radius: number, options: Options.WithinOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = resultFor(options.out, Hits, 'Hits');
    const block = this.readable();
    writePoint('point', point, block.config.axes, block.kernel.floats, Arg.Point);
    if (typeof radius !== 'number' || !(radius >= 0)) refuseDistance('radius', radius);
    block.kernel.floats[Arg.Distance] = Math.abs(radius);
    writeSingle(block, options.mask, options.exclude, checkLimit(options.limit));
    writeSorted(block, options.sorted);
    return this.#answer(block, block.exports.withinRadius, Answer.Distances, options.filter, out);
  }

  withinBox(min: Point, max: Point, options: Options.WithinOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = resultFor(options.out, Hits, 'Hits');
    const block = this.readable();
    const { axes } = block.config;
    writeCorner('min', min, axes, block.kernel.floats, Arg.Point);
    writeCorner('max', max, axes, block.kernel.floats, Arg.Vector);
    checkOrder('', axes, block.kernel.floats, Arg.Point);
    writeSingle(block, options.mask, options.exclude, checkLimit(options.limit));
    writeSorted(block, options.sorted);
    return this.#answer(block, block.exports.withinBox, Answer.Ids, options.filter, out);
  }

  withinPlanes(planes: ArrayLike<number>, options: Options.WithinOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = resultFor(options.out, Hits, 'Hits');
    const block = this.readable();
    writePlanes(block, planes);
    writeSingle(block, options.mask, options.exclude, checkLimit(options.limit));
    writeSorted(block, options.sorted);
    return this.#answer(block, block.exports.withinPlanes, Answer.Ids, options.filter, out);
  }

  raycast(origin: Point, direction: Point, options: Options.RaycastOptions = NO_OPTIONS): Hits {
    checkObject('options', options);
    const out = resultFor(options.out, Hits, 'Hits');
    const block = this.readable();
    const { floats } = block.kernel;
    writePoint('origin', origin, block.config.axes, floats, Arg.Point);
    writeDirection(direction, block.config.axes, floats, Arg.Vector);
    writeRayRadius(block, options);
    writeSingle(block, options.mask, options.exclude, checkLimit(options.limit));
    if ('maxDistance' in options) writeMaxDistance(block, options);
    else writeNoMaxDistance(block);
    return this.#answer(block, block.exports.raycast, Answer.Distances, options.filter, out);
  }

  pairs(options: Options.PairsOptions = NO_OPTIONS): Pairs {
    checkObject('options', options);
    const out = resultFor(options.out, Pairs, 'Pairs');
    const block = this.readable();
    writePairDistance(block, options);
    writeBatch(block, options, options.between);
    writeSorted(block, options.sorted);
    collectPairs(block, storageOf(out));
    return out;
  }

  neighbors(k: number, options: Options.NeighborsOptions = NO_OPTIONS): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    const block = this.readable();
    block.kernel.ints[Arg.Limit] = checkCount('k', k);
    if ('maxDistance' in options) writeMaxDistance(block, options);
    else writeNoMaxDistance(block);
    writeBatch(block, options, options.between);
    collectNeighbors(block, storageOf(out));
    return out;
  }

  nearestEach(
    points: ArrayLike<number>,
    k: number,
    options: Options.NearestEachOptions = NO_OPTIONS,
  ): Neighborhoods {
    checkObject('options', options);
    const out = resultFor(options.out, Neighborhoods, 'Neighborhoods');
    const block = this.readable();
    const count = checkPoints(points, block.config.axes);
    block.kernel.ints[Arg.Limit] = checkCount('k', k);
    if ('maxDistance' in options) writeMaxDistance(block, options);
    else writeNoMaxDistance(block);
    writeBatch(block, options);
    collectNearestEach(block, points, count, storageOf(out));
    return out;
  }

  cells(): Cell[] {
    return listCells(this.readable());
  }

  cellAt(point: Point): CellContents | null {
    return findCell(this.readable(), point);
  }

  stats(): Stats {
    return readStats(this.readable());
  }
}
