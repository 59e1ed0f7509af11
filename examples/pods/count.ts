import { dag } from "zonda";
import { pod } from "zonda/kubernetes";
import { z } from "zod";

const SCRIPT = `echo "Counting for $DAY"; echo "{ \\"words\\": $(echo "$1" | wc -w) }" >/out/result.json`;

export default dag("count", { params: z.object({ text: z.string().default("one two three four") }) }, (d) => {
  const count = d.task(
    "count",
    { retries: 1 },
    pod<{ words: number }>(
      {
        image: "busybox:1.37",
        command: ["sh", "-c", SCRIPT, "sh", d.params.text],
        env: { DAY: d.run.ds },
        user: 1000,
        resources: { requests: { cpu: "100m" }, limits: { memory: "64Mi" } },
        output: "/out/result.json",
      },
      { timeout: "15m" },
    ),
  );
  d.task("report", { input: count.output.words }, ({ input }) => `It has ${input} words.`);
});
