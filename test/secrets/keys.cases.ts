import { encode } from "@zonda/core/values";
import type { Engine } from "@zonda/engine";
import { connections, Keyring, variables } from "@zonda/engine/secrets";
import { endLease, takeLease } from "@zonda/engine/workers";
import { expect, test } from "vitest";
import { keepCarriedByParams } from "../../engine/src/secrets/carried.ts";
import { importVariables, setConnection, setVariable } from "../../engine/src/secrets/commands.ts";
import { checkKeys } from "../../engine/src/secrets/keys-in-use.ts";
import { rotateKey } from "../../engine/src/secrets/rotate.ts";
import { sealInput } from "../../engine/src/secrets/seal-values.ts";
import { learnValueKeys } from "../../engine/src/secrets/value-keys.ts";
import { SECRET_KEYS, Stack, type StackOptions } from "../support/stack.ts";

const OLD = SECRET_KEYS.current;
const NEW = "another key, long enough to be one";

/** The same database, as a process with other keys sees it. */
const holding = (engine: Engine, current: string, ...old: string[]): Engine => ({
  ...engine,
  keyring: new Keyring({ current, old }),
});

export function keyCases(options: () => Promise<StackOptions>): void {
  const start = async (): Promise<Stack> => Stack.start({ ...(await options()), loops: false, worker: false });

  test("a short or wrong key is refused, and so is a row that was moved or changed", async () => {
    await using stack = await start();
    const { engine } = stack;
    expect(() => holding(engine, "short")).toThrow("32 characters or more");
    await expect(checkKeys(holding(engine, NEW))).rejects.toThrow("ZONDA_SECRET_KEY is not the key");

    await setVariable(engine, "api_key", { value: "hunter2" });
    const row = await engine.prisma.variable.findUniqueOrThrow({ where: { id: "api_key" } });
    await engine.prisma.variable.create({ data: { ...row, id: "harmless" } });
    await engine.prisma.connection.create({ data: row });
    await expect(variables.read(engine, "harmless")).rejects.toThrow(`The Variable "harmless" can't be decrypted`);
    await expect(connections.read(engine, "api_key")).rejects.toThrow("can't be decrypted");
    await variables.delete(engine, "harmless");
  });

  test("the key is rotated beside other writers, and only once every worker has the new one", async () => {
    await using stack = await start();
    const [before, during, after] = [stack.engine, holding(stack.engine, NEW, OLD), holding(stack.engine, NEW)];
    const keys = Array.from({ length: 200 }, (_, at) => `key${at}`);
    await importVariables(before, { text: JSON.stringify(Object.fromEntries(keys.map((key) => [key, "first"]))) });
    await keepCarriedByParams(before, { dagId: "a", runId: "b" }, ["hunter2"]);
    const params = encode({ password: "hunter2" }, "params");
    const sealedBefore = await sealInput(during, params);
    expect(before.keyring.openValue(sealedBefore)).toBe(params);

    // Until the rotation, a process with both keys writes what one that is yet to be restarted can read.
    await checkKeys(during);
    await setConnection(during, "db", { uri: "postgres://me:hunter2@db.test" });
    expect(await connections.read(before, "db")).toMatchObject({ password: "hunter2" });
    await takeLease(before, { id: "behind", host: "old-host", queues: [], concurrency: 1 });
    await expect(rotateKey(during)).rejects.toThrow("Workers on old-host do not have the new key");
    await endLease(before, "behind");
    await expect(checkKeys(after)).rejects.toThrow("is not the key");

    const rewrite = async (): Promise<void> => {
      for (const key of keys.slice(-40)) await setVariable(holding(before, OLD, NEW), key, { value: "second" });
    };
    await Promise.all([rotateKey(during), rewrite()]);
    await checkKeys(after);
    const values = await variables.readMany(after, "all");
    expect(keys.map((key) => values.get(key)?.value)).toEqual(keys.map((_, at) => (at < 160 ? "first" : "second")));
    expect(await connections.read(after, "db")).toMatchObject({ password: "hunter2" });
    await learnValueKeys(after);
    expect(after.keyring.openValue(sealedBefore)).toBe(params);
    const sealedAfter = await sealInput(after, params);
    expect(during.keyring.openValue(sealedAfter)).toBe(params);
    expect(() => before.keyring.openValue(sealedAfter)).toThrow("a key that this process does not have");
    expect(await rotateKey(after)).toBe(0);
    await expect(checkKeys(before)).rejects.toThrow("is not the key");
    await expect(setVariable(before, "late", { value: "" })).rejects.toThrow(
      "restart it with the new ZONDA_SECRET_KEY",
    );

    const third = "a third key, which is long enough too";
    await rotateKey(holding(before, third, NEW));
    const last = holding(before, third);
    await learnValueKeys(last);
    expect([sealedBefore, sealedAfter].map((sealed) => last.keyring.openValue(sealed))).toEqual([params, params]);
  });
}
