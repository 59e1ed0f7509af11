const FAILS = 'throw new Error("No price in [row 7](command:workbench.action.quit)");';
/** Tests edit it by line. `load` fails, and `extract` waits for a file named go. */
export const ORDERS = `import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { dag } from "zonda";

export const orders = dag("orders", {}, (d) => {
  const extract = d.task("extract", async () => {
    while (!existsSync("go")) await sleep(20);
    return { total: 301 };
  });
  d.task("load", { input: extract.output, timeout: "3s" }, async ({ input }) => {
    const doubled: number = input.total * 2;
    await sleep(1);
    ${FAILS}
  });
  // More tasks.
});
writeFileSync("loaded", "");
`;

export const GREETING = `import { z } from "zod";
import { dag } from "zonda";

export const greeting = dag("greeting", { params: z.object({ name: z.string().default("you") }), schedule: "@yearly" }, (d) => {
  d.task("greet", ({ params }) => console.log("Hello, " + params.name));
});
`;

export const SALES = `import { dag } from "zonda";

export const sales = dag("sales", {}, (d) => {
  d.task("ask", async (ctx) => console.log(await ctx.variable("region"), "is on", (await ctx.connection("shop")).type));
});
`;
