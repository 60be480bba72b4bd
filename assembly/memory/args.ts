import { Arg } from '../protocol';
import { Box } from './box';
import { Reals, Words } from './run';

const BLOCK = memory.data(Arg.End * 4, 16);

// The argument block, which the bindings fill before a call.
export const intArgs = changetype<Words>(BLOCK);
export const realArgs = changetype<Reals>(BLOCK);
export const boxArg = changetype<Box>(BLOCK + Arg.Point * 4);
