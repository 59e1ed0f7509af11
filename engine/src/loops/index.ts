export { runLoop } from "./loop.ts";
export { startLoops } from "./start-loops.ts";
