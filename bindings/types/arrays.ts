// Typed arrays over a plain `ArrayBuffer`, which is what `Blob` and `WebSocket.send` accept. Spelled this way
// because `Uint32Array<ArrayBuffer>` needs TypeScript 5.7.

export type Uints = ReturnType<Uint32Array['slice']>;
export type Floats = ReturnType<Float32Array['slice']>;
export type Bytes = ReturnType<Uint8Array['slice']>;
