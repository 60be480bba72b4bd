// Re-reading all the items, by whichever of moving, refitting and rebuilding a sample says is cheapest.

import { wordsFor } from '../base/bitset';
import { hashToRange } from '../base/numbers';
import { NONE } from '../protocol';
import { adoptDraft, draftItems } from '../store/snapshot';
import { lowestBit, nextWord } from '../store/sparse-set';
import { Kind, Link } from '../structures/tree/node';
import { countDecayed, refit } from '../structures/tree/refit';
import { mayStay } from '../structures/tree/route';
import { itemBody, scratch } from '../workspace/workspace';
import { payForUpdate } from './auto';
import { build, ensureLookup } from './build';
import { replaceItem } from './change';
import { Index } from './index';

const SAMPLE = 64;

// Rough costs in nanoseconds an item. Only their ratios matter.
const COMPARE: f32 = 3;
const MOVE: f32 = 50;
const REINSERT: f32 = 350;
const REFIT: f32 = 40;
const SORTING_BUILD: f32 = 15;
const SELECTING_BUILD: f32 = 55;

/** What a sample says of how the items have moved, as shares of them all. */
@unmanaged
class Motion {
  changed: f32;
  /** Changed enough to leave their leaf. Those in a grid's cells never count. */
  escaped: f32;
  /** The share that one sample stands for. */
  weight: f32;
}

const motion = changetype<Motion>(memory.data(offsetof<Motion>(), 8));

/** Notes how the item in a slot differs from the snapshot. `leaf` is null for one in a grid. */
function observe(index: Index, slot: i32, leaf: Link | null): void {
  const slots = index.slots;
  if (slots.ids[slot] < 0 || slots.isCurrent(index.items, slot)) return;
  motion.changed += motion.weight;
  slots.loadIncoming(index.items, slots.ids[slot]);
  if (leaf && !mayStay(index.tree, leaf, slots.incoming)) motion.escaped += motion.weight;
}

function sampleMotion(index: Index): void {
  const gridEnd = index.grid.end;
  const places = gridEnd + index.tree.size;
  const sampled = min(places, SAMPLE);
  motion.weight = <f32>places / (<f32>sampled * <f32>index.items.size);
  motion.changed = motion.escaped = 0;
  for (let i = 0; i < sampled; i++) {
    let rank = (sampled == places ? i : hashToRange(i, places)) - gridEnd;
    if (rank < 0) {
      observe(index, gridEnd + rank, null);
      continue;
    }
    let link = index.tree.root;
    while (!link.isLeaf) {
      let lane = 0;
      for (; rank >= link.child.link(lane).count; lane++) rank -= link.child.link(lane).count;
      link = link.child.link(lane);
    }
    observe(index, link.start + rank, link);
  }
}

function moveChanged(index: Index): void {
  const items = index.items;
  const slots = index.slots;
  const present = items.present;
  const end = wordsFor(items.idEnd);
  for (let word = nextWord(present, 0, end); word < end; word = nextWord(present, word + 1, end)) {
    for (let bits = present[word]; bits; bits &= bits - 1) {
      const id = (word << 5) + lowestBit(bits);
      ensureLookup(index);
      if (slots.isCurrent(items, slots.slotOf[id])) continue;
      slots.loadIncoming(items, id);
      replaceItem(index, id);
    }
  }
}

function refitTree(index: Index): void {
  const tree = index.tree;
  const escaped = scratch.allocate(tree.size);
  index.slots.forgetLayers();
  for (let i = 0, count = refit(tree, index.items, tree.root, escaped, 0); i < count; i++) {
    index.slots.loadIncoming(index.items, escaped[i]);
    replaceItem(index, escaped[i]);
  }
  scratch.free(escaped);
  if (tree.kind == Kind.Bvh && 3 * countDecayed(tree, tree.root) > tree.size) build(index, false);
}

/** Brings the structure in line with a new snapshot. */
function followSnapshot(index: Index): void {
  if (index.isScan) return payForUpdate(index, 1);

  sampleMotion(index);
  const tree = index.tree;
  const building = index.isGrid || tree.halvesSpace ? SORTING_BUILD : SELECTING_BUILD;
  const moving =
    COMPARE + (index.isGrid || tree.kind == Kind.Bvh ? 2 * MOVE : MOVE) * motion.changed + REINSERT * motion.escaped;
  const refitting = index.isGrid
    ? <f32>Infinity
    : REFIT + (tree.kind == Kind.Bvh ? building : REINSERT) * motion.escaped;
  const least = min(building, min(moving, refitting));
  payForUpdate(index, least / building);
  if (index.isScan) return;

  if (least == moving) moveChanged(index);
  else if (least == refitting) refitTree(index);
  else build(index, false);
}

/** Returns the lowest id with invalid numbers, having changed nothing, or NONE. */
export function updateAllItems(index: Index): i32 {
  const items = index.items;
  const invalid = draftItems(index.arrays, items, items.present, items.size, items.tightenIdEnd());
  if (invalid != NONE) return invalid;

  index.isChanging = !index.isScan;
  index.noteChange();
  index.layerSummary.forget();
  adoptDraft(index.arrays, items, itemBody);
  followSnapshot(index);
  index.isChanging = false;
  return NONE;
}
