// Keeping finalizers from holding arenas through a long loop. Once an owner is collected, Firefox keeps its registry's
// callback, and so its arena, until the job is over. So in a job that goes through many arenas, the owners are kept
// for as long as their arena is held anyway, and are then collected along with it.

/** A job that makes no more than this is left alone, so that what it drops is found at the first collection. */
const FEW_ARENAS = 8;

export class Reprieves<Arena> {
  private arenasInJob = 0;
  /** By arena and allocation. */
  private readonly owners = new Map<Arena, Map<object, object>>();

  noteNewArena(isHeld: (arena: Arena) => boolean): void {
    for (const arena of this.owners.keys()) if (!isHeld(arena)) this.owners.delete(arena);
    if (this.arenasInJob++ > 0) return;
    void Promise.resolve().then(() => {
      this.arenasInJob = 0;
      this.owners.clear();
    });
  }

  grant(arena: Arena, allocation: object, owner: object): void {
    if (this.arenasInJob > FEW_ARENAS)
      this.owners.set(arena, (this.owners.get(arena) ?? new Map()).set(allocation, owner));
  }

  end(arena: Arena, allocation: object): void {
    this.owners.get(arena)?.delete(allocation);
  }
}
