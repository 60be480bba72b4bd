// Typed arrays over a plain `ArrayBuffer`, which is what `Blob` and `WebSocket.send` ask for. Each is `…Array<ArrayBuffer>`,
// spelled so that TypeScript before 5.7 reads it too.

export type Uints = ReturnType<Uint32Array['slice']>;
export type Floats = ReturnType<Float32Array['slice']>;
export type Bytes = ReturnType<Uint8Array['slice']>;
