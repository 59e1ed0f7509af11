import { hostname } from "node:os";
import { dag } from "zonda";

export default dag("sizes", {}, (d) => {
  const size = d.task("choose", () => 1_000_000);
  const sum = d.task(
    "sum",
    {
      input: size.output,
      queue: "pods",
      pod: { resources: { requests: { cpu: "250m" }, limits: { memory: "512Mi" } } },
    },
    ({ input }) => ({ total: Array.from({ length: input }, (_, n) => n).reduce((a, b) => a + b), host: hostname() }),
  );
  d.task("report", { input: sum.output }, ({ input }) => `${input.host} counted ${input.total}.`);
});
