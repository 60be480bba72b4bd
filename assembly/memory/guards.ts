// Guard words, which builds with assertions put after each region of a block to catch a write past its end.

import { Words, words } from './run';

export const GUARD_BYTES = ASC_NO_ASSERT ? 0 : 64;

const MOST_GUARDS = 31;
export const GUARD_LIST_BYTES = ASC_NO_ASSERT ? 0 : 4 * (1 + MOST_GUARDS);

/** Not an id, a slot, a count or a likely float. */
const PATTERN = 0x7fc5a5a5;

/** The addresses of a block's guards. They follow the struct. */
@unmanaged
export class Guards {
  count: i32;

  @inline private get addresses(): Words {
    return words(changetype<usize>(this) + offsetof<Guards>());
  }

  add(address: usize): void {
    assert(this.count < MOST_GUARDS);
    this.addresses[this.count++] = <i32>address;
  }

  write(): void {
    for (let i = 0; i < this.count; i++) {
      for (let word = 0; word < GUARD_BYTES / 4; word++) words(this.addresses[i])[word] = PATTERN;
    }
  }

  check(): void {
    for (let i = 0; i < this.count; i++) {
      for (let word = 0; word < GUARD_BYTES / 4; word++)
        assert(words(this.addresses[i])[word] == PATTERN, 'a guard word was overwritten');
    }
  }
}
