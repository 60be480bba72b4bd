// Batch queries take the items a *group* at a time: a small branch of a tree, or a block of cells. The items of a group
// lie close together, so one walk finds what is near any of them.

/**
 * Takes a group's slots from `start` to `end`, which may be none, and says whether to go on. More of the group follow
 * unless `isLast`. `context` is whatever was passed in.
 */
export type GroupTask = (context: usize, start: i32, end: i32, isLast: bool) => bool;
