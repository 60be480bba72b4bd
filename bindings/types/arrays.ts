// Typed arrays that `Blob` and `WebSocket.send` accept. From TypeScript 5.7 those refuse a bare `Uint32Array`, whose buffer
// may be shared, and older versions cannot spell `Uint32Array<ArrayBuffer>`.

/** Unlike a narrower type, this leaves a variable that has held the array free to hold any other. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type OverAnyBuffer = { readonly buffer: any };

export type Uints = Uint32Array & OverAnyBuffer;
export type Floats = Float32Array & OverAnyBuffer;
export type Bytes = ReturnType<Uint8Array['slice']>;
