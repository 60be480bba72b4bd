// Re-reading all the items, by whichever of moving, refitting and rebuilding a sample says is cheapest.

import { wordsFor } from '../base/bitset';
import { hashToRange } from '../base/numbers';
import { Context } from '../context/context';
import { NONE } from '../protocol';
import { lowestBit, nextWord } from '../store/sparse-set';
import { Kind, Link } from '../structures/tree/node';
import { countDecayed, refit } from '../structures/tree/refit';
import { mayStay } from '../structures/tree/route';
import { payForUpdate } from './auto';
import { build, ensureLookup } from './build';
import { replaceItem } from './change';
import { Index } from './index';
import { adoptDraft, fillDraft, openDraft } from './snapshot';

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

/** Notes how the item in a slot differs from the snapshot. `leaf` is null for one in a grid. */
function observe(ctx: Context, index: Index, motion: Motion, slot: i32, leaf: Link | null): void {
  const slots = index.slots;
  if (slots.ids[slot] < 0 || slots.isCurrent(index.items, slot)) return;
  motion.changed += motion.weight;
  slots.loadIncoming(index.items, slots.ids[slot]);
  if (leaf && !mayStay(ctx, index.tree, leaf, slots.incoming)) motion.escaped += motion.weight;
}

function sampleMotion(ctx: Context, index: Index, motion: Motion): void {
  const gridEnd = index.grid.end;
  const places = gridEnd + index.tree.size;
  const sampled = min(places, SAMPLE);
  motion.weight = <f32>places / (<f32>sampled * <f32>index.items.size);
  for (let i = 0; i < sampled; i++) {
    let rank = (sampled == places ? i : hashToRange(i, places)) - gridEnd;
    if (rank < 0) {
      observe(ctx, index, motion, gridEnd + rank, null);
      continue;
    }
    let link = index.tree.root;
    while (!link.isLeaf) {
      let lane = 0;
      for (; rank >= link.child.link(lane).count; lane++) rank -= link.child.link(lane).count;
      link = link.child.link(lane);
    }
    observe(ctx, index, motion, link.start + rank, link);
  }
}

function moveChanged(ctx: Context, index: Index): void {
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
      replaceItem(ctx, index, id);
    }
  }
}

function refitTree(ctx: Context, index: Index): void {
  const tree = index.tree;
  const escaped = ctx.scratch.allocate(tree.size);
  index.slots.forgetLayers();
  for (let i = 0, count = refit(ctx, tree, index.items, tree.root, escaped, 0); i < count; i++) {
    index.slots.loadIncoming(index.items, escaped[i]);
    replaceItem(ctx, index, escaped[i]);
  }
  ctx.scratch.free(escaped);
  if (tree.kind == Kind.Bvh && 3 * countDecayed(tree, tree.root) > tree.size) build(ctx, index, false);
}

/** Brings the structure in line with a new snapshot. */
function followSnapshot(ctx: Context, index: Index): void {
  if (index.isScan) return payForUpdate(index, 1);

  const motion = ctx.scratch.create<Motion>();
  sampleMotion(ctx, index, motion);
  const tree = index.tree;
  const building = index.isGrid || tree.halvesSpace ? SORTING_BUILD : SELECTING_BUILD;
  const moving =
    COMPARE + (index.isGrid || tree.kind == Kind.Bvh ? 2 * MOVE : MOVE) * motion.changed + REINSERT * motion.escaped;
  const refitting = index.isGrid
    ? <f32>Infinity
    : REFIT + (tree.kind == Kind.Bvh ? building : REINSERT) * motion.escaped;
  const least = min(building, min(moving, refitting));
  ctx.scratch.free(motion);
  payForUpdate(index, least / building);
  if (index.isScan) return;

  if (least == moving) moveChanged(ctx, index);
  else if (least == refitting) refitTree(ctx, index);
  else build(ctx, index, false);
}

/** Returns the lowest id with invalid numbers, having changed nothing, or NONE. */
export function updateAllItems(ctx: Context, index: Index): i32 {
  const items = index.items;
  const draft = openDraft(ctx, index.arrays, items, items.tightenIdEnd());
  const invalid = fillDraft(ctx, draft, items.present, items.size);
  if (invalid != NONE) return invalid;

  index.isChanging = !index.isScan;
  index.noteChange();
  index.layerSummary.forget();
  adoptDraft(ctx, draft);
  ctx.scratch.free(draft);
  followSnapshot(ctx, index);
  index.isChanging = false;
  return NONE;
}
