// Batch queries take the items a small *group* at a time: a leaf, or a strip of cells. The items of a group lie close
// together, so one walk finds what is near any of them.

/** Takes a group, the slots from `start` to `end`, and says whether to go on. `context` is whatever was passed in. */
export type GroupTask = (context: usize, start: i32, end: i32) => bool;
