// Lending a query the index that its `blockedBy` names, for as long as the kernel runs it.

import type { Kernel } from '../abi/kernel.js';
import type { Blockers } from '../check/request.js';

/** Call it before the query's arguments are sent. */
export function openBlockers(kernel: Kernel, blockers: Blockers, askers: number): void {
  if (!blockers.block) throw new TypeError('blockedBy must be an index in use, but has been disposed');
  const { kernel: other, address } = blockers.queryable();
  other.exports.prepareBlockers(other.context, address, askers);
  kernel.blockers = other;
  kernel.blockersAddress = address;
}

export function closeBlockers(kernel: Kernel): void {
  const other = kernel.blockers!;
  kernel.blockers = undefined;
  other.exports.commitBlockers(other.context, kernel.blockersAddress);
}
