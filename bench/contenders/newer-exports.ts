/** What an older build lacks. Imported by name, it would keep `--against` from loading that build for any row. */
import * as nearfield from 'nearfield';

export function newSums(): nearfield.NeighborSums {
  return new nearfield.NeighborSums();
}
