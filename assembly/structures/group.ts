// Batch queries take the items a *group* at a time: a small branch of a tree, or a block of cells. The items of a group
// lie close together, so one walk finds what is near any of them.

import { Context } from '../context/context';

/** Takes a group's slots from `start` to `end`, which may be none. More of the group follow unless `isLast`. `subject` is whatever was passed in. */
export type GroupTask = (ctx: Context, subject: usize, start: i32, end: i32, isLast: bool) => void;
