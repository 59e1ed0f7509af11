import { expect, test } from "vitest";
import { setPool } from "../../engine/src/pools/commands.ts";
import { clear } from "../../engine/src/repair/clear.ts";
import type { Stack } from "../support/stack.ts";

/** As a newer Zonda's migration would. A statement that does not name its columns stores a null in it, or changes shape. */
const ADD_A_COLUMN_TO_EVERY_TABLE = `
  DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() LOOP
      EXECUTE format('ALTER TABLE %I ADD COLUMN "addedLater" int NOT NULL DEFAULT 7', name);
      COMMIT;
    END LOOP;
  END $$`;

export function newColumnCases(stack: () => Stack): void {
  test("goes on with a run, and with new and cleared ones, after every table has gained a column", async () => {
    const { engine, database } = stack();
    await setPool(engine, { name: "few", slots: 2 });
    await stack().define("child", "{}", `d.task("a", () => {});`);
    await stack().define(
      "parent",
      "{}",
      `const list = d.task("list", async (ctx) => {
         if (ctx.runId === "during") await gate("migrated", ctx.signal);
         console.log("listing");
         await ctx.setVariable("last", ctx.runId);
         return [1, 2, 3];
       });
       const doubled = d.map("double", { over: list.output, pool: "few" }, ({ item }) => item * 2);
       const sum = d.task("sum", { input: { doubled: doubled.output }, retries: 1, retryDelay: "0s" }, ({ input, attempt }) => {
         if (attempt === 1) throw new Error("Not yet.");
         return input.doubled.reduce((a, b) => a + b);
       });
       d.chain(sum, d.task("trigger", zonda.triggerDag("child", { wait: true })));`,
    );
    const succeeded = { state: "success", tasks: { sum: { output: 12 }, trigger: { state: "success" } } };
    // So that the statements have been prepared against the old tables.
    expect(await stack().run("parent", { runId: "before" })).toMatchObject(succeeded);
    const during = await stack().trigger("parent", { runId: "during" });
    await stack().reaches(during, "list", "running");
    expect(await stack().why(during, "sum")).toMatchObject({ kind: "upstream" });

    await database.pool.query(ADD_A_COLUMN_TO_EVERY_TABLE);

    expect(await stack().why(during, "sum")).toMatchObject({ kind: "upstream" });
    await stack().open("migrated");
    expect(await stack().finished(during)).toMatchObject(succeeded);
    expect(await stack().log(during, "list")).toContain("listing");
    await clear(engine, { dagId: "parent", runId: "during" });
    expect(await stack().finished(during)).toMatchObject({ ...succeeded, tasks: { list: { attempts: 2 } } });
    await stack().define("child", "{}", `d.task("b", () => {});`);
    expect(await stack().run("parent", { runId: "after" })).toMatchObject(succeeded);
    const { rows } = await database.pool.query(`SELECT DISTINCT "addedLater" FROM "TaskInstance"`);
    expect(rows).toEqual([{ addedLater: 7 }]);
  });
}
