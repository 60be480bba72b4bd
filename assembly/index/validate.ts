// Every invariant that queries and updates rely on. Only builds with assertions have this.

import { hasBit, setBit, wordsFor } from '../base/bitset';
import { checkGuard, writeGuard } from '../base/guards';
import { MAX_DEPTH } from '../base/limits';
import { Words, clearWords } from '../base/pointer';
import { Context } from '../context/context';
import { forEachContextGuard } from '../context/layout';
import { NONE } from '../protocol';
import { Grid } from '../structures/grid/grid';
import { Kind, Link, SCATTERED } from '../structures/tree/node';
import { covers } from '../structures/tree/summary';
import { Tree } from '../structures/tree/tree';
import { Index } from './index';

// Two sets, in arrays that are free between queries.
@inline function usedIds(ctx: Context): Words {
  return ctx.candidates.keys;
}

@inline function usedSlots(ctx: Context): Words {
  return ctx.candidates.ids;
}

function markOnce(set: Words, bit: i32): void {
  assert(!hasBit(set, bit), 'an id or a slot is used twice');
  setBit(set, bit);
}

function validateItem(ctx: Context, index: Index, slot: i32, home: i32): void {
  const slots = index.slots;
  const id = slots.ids[slot];
  assert(id >= 0 && id < index.items.idEnd && index.items.has(id), 'a stored item is not present');
  markOnce(usedIds(ctx), id);
  assert(
    !slots.hasLookup || (slots.slotOf[id] == slot && slots.containerOf[id] == home),
    'an item is not where the tables say',
  );
  assert(slots.isCurrent(index.items, slot), 'a stored item differs from the snapshot');
}

function validateLeaf(ctx: Context, index: Index, leaf: Link): void {
  const tree = index.tree;
  assert(leaf.count <= leaf.capacity && leaf.count <= tree.leafSize, 'a leaf is overfull');
  assert(leaf.count || !leaf.layers, 'an empty leaf has layers');
  if (leaf.capacity)
    assert(leaf.start >= tree.firstSlot && leaf.start + leaf.capacity <= tree.nextSlot, 'a leaf is astray');
  for (let slot = leaf.start; slot < leaf.start + leaf.capacity; slot++) markOnce(usedSlots(ctx), slot);
  for (let slot = leaf.start; slot < leaf.end; slot++) {
    validateItem(ctx, index, slot, <i32>leaf.address);
    for (let link = leaf; changetype<usize>(link); link = link.up) {
      assert(covers(tree, link, slot), 'a link does not cover an item below it');
      assert(link.lowestId <= index.slots.ids[slot], 'a link has too high a lowest id');
    }
  }
}

/** Returns the number of nodes below the link. */
function validateLink(ctx: Context, index: Index, link: Link, depth: i32): i32 {
  assert(depth < MAX_DEPTH, 'the tree is too deep');
  if (link.isLeaf) {
    validateLeaf(ctx, index, link);
    return 0;
  }
  const node = link.child;
  assert(node.parent == link, 'a node does not know its parent');
  assert(node.kind == Kind.Half || link.count > index.tree.mergeSize, 'a node should have merged');
  let nodes = 1;
  let count = 0;
  for (let lane = 0; lane < 4; lane++) {
    assert(node.uses(lane) || !node.link(lane).count, 'a lane with no space has items');
    nodes += validateLink(ctx, index, node.link(lane), depth + 1);
    count += node.link(lane).count;
  }
  const order = ctx.candidates.spareKeys;
  for (let i = 0, n = link.rangeStart == SCATTERED ? 0 : index.tree.listSlots(link, order, 0); i < n; i++) {
    assert(order[i] == link.rangeStart + i, 'a branch does not fill its range of slots');
  }
  assert(count == link.count, 'counts do not add up');
  return nodes;
}

function validateTree(ctx: Context, index: Index, tree: Tree): void {
  assert(!tree.needsRebuild && tree.nextSlot <= index.slots.capacity, 'the tree is out of room');
  assert(1 + validateLink(ctx, index, tree.root, 0) + tree.spareNodes == tree.poolSize, 'nodes have leaked');
}

/** Returns the number of items. */
function validateGrid(ctx: Context, index: Index, grid: Grid): i32 {
  const slots = index.slots;
  let count = 0;
  let slot = 0;
  for (let level = grid.coarsest; level; level = level.next) {
    assert(level.endBucket <= grid.tableSize, 'the buckets overflow their table');
    for (let bucket = level.firstBucket; bucket < level.endBucket; bucket++) {
      assert(grid.starts[bucket] == slot, 'buckets are out of order');
      for (; slot < grid.starts[bucket + 1]; slot++) {
        if (slots.ids[slot] == NONE) {
          assert(!slots.layers[slot], 'a tombstone has layers');
          continue;
        }
        count++;
        validateItem(ctx, index, slot, bucket);
        assert(grid.bucketAt(level, slots, slot) == bucket, 'an item is in the wrong bucket');
        assert(slots.sizeOf(slot) <= level.largestSize, 'an item reaches past its level');
        for (let axis = 0; axis < grid.dims; axis++) {
          const x = slots.field(axis)[slot];
          assert(x >= grid.extent.lo[axis] && x <= grid.extent.hi[axis], 'an item is outside the extent');
        }
      }
    }
  }
  assert(slot == grid.end && slot == grid.tree.firstSlot, 'the grid and its tree do not meet');
  return count;
}

function forEachGuard(index: Index, action: (address: usize) => void): void {
  for (let i = 0; i < index.allocator.guardCount; i++) action(index.allocator.guards[i]);
}

export function writeGuards(index: Index): void {
  forEachGuard(index, writeGuard);
}

export function validate(ctx: Context, index: Index): void {
  forEachGuard(index, checkGuard);
  for (let thread = 0; thread < ctx.threads; thread++) forEachContextGuard(ctx.ofThread(thread), checkGuard);
  assert(
    index.slots.ids[index.slots.tombstone] == NONE && !index.slots.layers[index.slots.tombstone],
    'the tombstone slot was overwritten',
  );
  const items = index.items;
  let present = 0;
  for (let id = 0; id < items.capacity; id++) {
    assert(id < items.idEnd || !items.has(id), 'an id is past idEnd');
    assert(items.has(id) || !items.layers[id], 'an absent id is on a layer');
    assert(id >= items.idEnd || !items.sharedLayers || items.layers[id] == items.sharedLayers, 'layers are not shared');
    present += i32(items.has(id));
  }
  assert(present == items.size, 'the size is wrong');
  if (index.isScan) return;

  clearWords(usedIds(ctx), wordsFor(items.capacity));
  clearWords(usedSlots(ctx), wordsFor(index.slots.capacity));
  validateTree(ctx, index, index.tree);
  assert(index.tree.size + (index.isGrid ? validateGrid(ctx, index, index.grid) : 0) == items.size, 'an item is lost');
}
