/// <reference types="vite/client" />
import scalar from 'nearfield/scalar.wasm?url';
import simd from 'nearfield/simd.wasm?url';

/** For `load({ wasm })`: Vite serves these as files, and the browser fetches only the one it will run. */
export const wasm = { simd, scalar };
