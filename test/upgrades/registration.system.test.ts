import { MANIFEST_FORMAT } from "@zonda/core/dags";
import { migrate, readMigrations } from "@zonda/prisma/migrations";
import { afterAll, expect, test } from "vitest";
import { cleanAndAudit } from "../../engine/src/retention/clean-database.ts";
import { requireFormat } from "../../engine/src/upgrades/formats.ts";
import { startPostgres } from "../support/servers.ts";
import { Stack } from "../support/stack.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

async function startStack(leaseMs: number): Promise<Stack> {
  const databaseUrl = await postgres.createDatabase();
  return Stack.start({ databaseUrl, worker: false, loops: false, timing: { leaseMs } });
}

function useNextFormat({ engine }: Stack): Promise<void> {
  return engine.prisma.$transaction((tx) => requireFormat(tx, MANIFEST_FORMAT + 1, "A rate"));
}

test("what needs a newer build waits for an older process, which can't come back afterwards", async () => {
  await using stack = await startStack(60_000);
  await expect(useNextFormat(stack)).rejects.toThrow(new RegExp(`^A rate must wait .*\\(pid ${process.pid}\\)\\.$`));
  await stack.engine.close();
  await useNextFormat(stack);

  await expect(stack.addEngine()).rejects.toThrow("A newer Zonda has stored DAGs or settings here");
  expect(await stack.database.prisma.process.count()).toBe(0);
  await expect(cleanAndAudit(stack.database, undefined, { before: new Date() })).rejects.toThrow("A newer Zonda");
});

test("a migration runs beside the release before it, and waits for any earlier one to be stopped", async () => {
  await using stack = await startStack(60_000);
  const { pool } = stack.database;
  const own = await readMigrations();
  const next = { name: "9998_next", sql: "", needs: own.at(-1)?.name };
  const afterNext = { name: "9999_after_next", sql: "", needs: next.name };
  await expect(migrate(pool, [...own, next, afterNext])).rejects.toThrow(
    new RegExp(`9999_after_next would break processes of an older Zonda.*\\(pid ${process.pid}\\)`),
  );
  await (await stack.addEngine()).close();

  await stack.engine.close();
  await migrate(pool, [...own, next, afterNext]);
  await expect(stack.addEngine()).rejects.toThrow("A newer Zonda has migrated this database (to 9999_after_next)");
});

test("a process that was silent while the database moved on learns that it must end", async () => {
  await using stack = await startStack(500);
  const { prisma, outdated } = stack.engine;
  await prisma.$transaction(async (tx) => {
    await tx.process.updateMany({ data: { heldUntil: new Date(0) } });
    await requireFormat(tx, MANIFEST_FORMAT + 1, "A rate");
  });
  await expect.poll(() => String(outdated.reason)).toContain("A newer Zonda has stored");
});
