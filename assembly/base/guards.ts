// Guard words, which builds with assertions put after each region of memory to catch a write past its end.

import { words } from './pointer';

export const GUARD_BYTES = ASC_NO_ASSERT ? 0 : 64;

/** Not an id, a slot, a count or a likely float. */
const PATTERN = 0x7fc5a5a5;

export function writeGuard(address: usize): void {
  for (let word = 0; word < GUARD_BYTES / 4; word++) words(address)[word] = PATTERN;
}

export function checkGuard(address: usize): void {
  for (let word = 0; word < GUARD_BYTES / 4; word++)
    assert(words(address)[word] == PATTERN, 'a guard word was overwritten');
}
