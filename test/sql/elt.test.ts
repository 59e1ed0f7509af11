import { spawn } from "node:child_process";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { sql } from "zonda";
import { CHECKOUT, Project } from "../support/cli.ts";
import { runTask } from "./harness.ts";

const EXAMPLE = join(CHECKOUT, "examples", "elt");

test("the example ELT runs, backfills, repeats nothing, and reports a bad day", async () => {
  const shop = spawn(process.execPath, [join(EXAMPLE, "shop.js"), "0"], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void shop.kill());
  const printed = createInterface(shop.stdout)[Symbol.asyncIterator]();
  const port = (await printed.next()).value.split(":").at(-1);

  await using project = await Project.create();
  for (const name of ["elt.ts", "shop.js", "sql", ".env.example"]) {
    await cp(join(EXAMPLE, name), project.path(name), { recursive: true });
  }
  await project.write({ ".env": (await project.read(".env.example")).replaceAll("8765", port) });
  await (await project.dev(".")).prints("Loaded elt");
  const warehouse = { db: JSON.stringify({ conn_type: "sqlite", host: project.path("warehouse.db") }) };

  expect(await project.run("trigger", "elt", "--date", "2026-01-12", "--wait")).toMatchObject({ code: 0 });
  const backfill = await project.json("backfill", "elt", "-s", "2026-01-11", "-e", "2026-01-14", "--rerun", "--wait");
  expect(backfill.json).toMatchObject({ state: "failed", dates: { success: 3, failed: 1 } });

  const query = "select day, sum(orders) as orders, sum(cents) as cents from revenue group by day order by day";
  expect(await runTask(warehouse, sql("db", query))).toEqual([
    { day: "2026-01-11", orders: 6, cents: 21_066 },
    { day: "2026-01-12", orders: 4, cents: 10_048 },
    { day: "2026-01-14", orders: 6, cents: 21_084 },
  ]);
  expect(await runTask(warehouse, sql("db", "select distinct customer from orders where id = 2"))).toEqual([
    { customer: "O'Reilly & Daughters" },
  ]);
  expect((await printed.next()).value).toBe(
    "Slack: *elt* failed for 2026-01-13 at check: Order 2 has a negative amount.",
  );
});
