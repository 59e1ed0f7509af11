import { setFlagsFromString } from "node:v8";

/**
 * PGlite and Prisma's query compiler are large WebAssembly programs. Left alone, V8 spends seconds of CPU and much
 * memory on their functions that only a start uses. It must be called before either is loaded.
 */
export function compileWasmSparingly(): void {
  setFlagsFromString("--wasm-lazy-compilation");
  // How much a function runs before it is optimised. Much less, and an idle server's few queries set that off.
  setFlagsFromString("--wasm-tiering-budget=1000000000");
}
