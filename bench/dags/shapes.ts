import { dag } from "zonda";

const nothing = (): void => {};
const hops = Number(process.env.BENCH_HOPS);
const width = Number(process.env.BENCH_WIDTH);

export const chain = dag("chain", {}, (d) => {
  d.chain(...Array.from({ length: hops }, (_, i) => d.task(`hop-${i}`, nothing)));
});

// The worker's concurrency is the only limit.
export const fanOut = dag("fan-out", { maxActiveTasks: width }, (d) => {
  const first = d.task("first", nothing);
  const middle = Array.from({ length: width }, (_, i) => d.task(`middle-${i}`, nothing));
  d.chain(first, middle, d.task("last", nothing));
});
