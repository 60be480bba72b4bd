// Every invariant that queries and updates rely on. Only builds with assertions have this.

import { Grid } from '../grid/grid';
import { hasBit, wordsFor } from '../memory/items';
import { Words, clearWords } from '../memory/run';
import { NONE } from '../protocol';
import { sizeOf } from '../shape/item';
import { Kind, Link, SCATTERED } from '../tree/node';
import { covers } from '../tree/summary';
import { DEEPEST, Tree } from '../tree/tree';
import { World } from './world';

function claim(set: Words, bit: i32): void {
  assert(!hasBit(set, bit), 'an id or a slot is used twice');
  set[bit >> 5] |= 1 << bit;
}

function validateItem(world: World, slot: i32, home: i32): void {
  const slots = world.slots;
  const id = slots.ids[slot];
  assert(id >= 0 && id < world.items.span && world.items.has(id), 'a stored item is not present');
  claim(world.scratch.keys, id);
  assert(
    !slots.located || (slots.slotOf[id] == slot && slots.homeOf[id] == home),
    'an item is not where the tables say',
  );
  for (let field = 0; field < slots.fields; field++) {
    assert(world.items.allows(field, slots.field(field)[slot]), 'a stored number is out of range');
  }
}

function validateLeaf(world: World, leaf: Link): void {
  const tree = world.tree;
  assert(leaf.count <= leaf.room && leaf.count <= tree.leafSize, 'a leaf is overfull');
  assert(leaf.count || !leaf.layers, 'an empty leaf has layers');
  if (leaf.room) assert(leaf.start >= tree.firstSlot && leaf.start + leaf.room <= tree.nextSlot, 'a leaf is astray');
  for (let slot = leaf.start; slot < leaf.start + leaf.room; slot++) claim(world.scratch.ids, slot);
  for (let slot = leaf.start; slot < leaf.end; slot++) {
    validateItem(world, slot, <i32>leaf.address);
    for (let link = leaf; changetype<usize>(link); link = link.up) {
      assert(covers(tree, link, slot), 'a link does not cover an item below it');
      assert(link.lowestId <= world.slots.ids[slot], 'a link has too high a lowest id');
    }
  }
}

/** Returns the number of nodes below the link. */
function validateLink(world: World, link: Link, depth: i32): i32 {
  assert(depth < DEEPEST, 'the tree is too deep');
  if (link.isLeaf) {
    validateLeaf(world, link);
    return 0;
  }
  const node = link.child;
  assert(node.parent == link, 'a node does not know its parent');
  assert(node.kind == Kind.Half || link.count > world.tree.mergeSize, 'a node should have merged');
  let nodes = 1;
  let count = 0;
  for (let lane = 0; lane < 4; lane++) {
    assert(node.uses(lane) || !node.link(lane).count, 'a lane with no space has items');
    nodes += validateLink(world, node.link(lane), depth + 1);
    count += node.link(lane).count;
  }
  const order = world.scratch.order;
  for (let i = 0, n = link.piece == SCATTERED ? 0 : world.tree.listSlots(link, order, 0); i < n; i++) {
    assert(order[i] == link.piece + i, 'a branch is not in one piece');
  }
  assert(count == link.count, 'counts do not add up');
  return nodes;
}

function validateTree(world: World, tree: Tree): void {
  assert(!tree.worn && tree.nextSlot <= world.slots.room, 'the tree is out of room');
  assert(1 + validateLink(world, tree.root, 0) + tree.spareNodes == tree.poolSize, 'nodes have leaked');
}

/** Returns the number of items. */
function validateGrid(world: World, grid: Grid): i32 {
  const slots = world.slots;
  let count = 0;
  let slot = 0;
  for (let level = grid.coarsest; level; level = level.next) {
    assert(level.endBucket <= grid.tableSize, 'the buckets overflow their table');
    for (let bucket = level.firstBucket; bucket < level.endBucket; bucket++) {
      assert(grid.starts[bucket] == slot, 'buckets are out of order');
      for (; slot < grid.starts[bucket + 1]; slot++) {
        if (slots.ids[slot] == NONE) {
          assert(!slots.layers[slot], 'a hole has layers');
          continue;
        }
        count++;
        validateItem(world, slot, bucket);
        assert(grid.bucketAt(level, slot) == bucket, 'an item is in the wrong bucket');
        assert(sizeOf(slots, slot) <= level.reach, 'an item reaches past its level');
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

export function validate(world: World): void {
  world.guards.check();
  assert(
    world.slots.ids[world.slots.hole] == NONE && !world.slots.layers[world.slots.hole],
    'the hole was overwritten',
  );
  const items = world.items;
  let present = 0;
  for (let id = 0; id < items.capacity; id++) {
    assert(id < items.span || !items.has(id), 'an id is past the span');
    present += i32(items.has(id));
  }
  assert(present == items.size, 'the size is wrong');
  if (world.isScan) return;

  clearWords(world.scratch.keys, wordsFor(items.capacity));
  clearWords(world.scratch.ids, wordsFor(world.slots.room));
  validateTree(world, world.tree);
  assert(world.tree.size + (world.isGrid ? validateGrid(world, world.grid) : 0) == items.size, 'an item is lost');
}
