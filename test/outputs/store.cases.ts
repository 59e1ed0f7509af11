import { join } from "node:path";
import { exportInstallation, importInstallation } from "@zonda/engine/archive";
import { OutputStore, readElementValues, storeLargeValues } from "@zonda/engine/outputs";
import { openArchive } from "@zonda/prisma/archive-format";
import { openDatabase, type PrismaClient } from "@zonda/prisma/database";
import { afterAll, assert, beforeAll, expect, test, vi } from "vitest";
import { collect } from "../../engine/src/outputs/collect.ts";
import type { Objects, StoreLocation } from "../../engine/src/outputs/objects.ts";
import { objectName } from "../../engine/src/outputs/pointer.ts";
import { clear } from "../../engine/src/repair/clear.ts";
import { clean } from "../../engine/src/retention/clean.ts";
import { setVariable } from "../../engine/src/secrets/commands.ts";
import { Served } from "../api/served.ts";
import type { Stack } from "../support/stack.ts";

export interface Place extends AsyncDisposable {
  location: StoreLocation;
  objects: Objects;
}

const BIG = "é😀".repeat(500);
const MARKER = "zonda-output-store";

/** What holds of every kind of store. */
export function storeCases(makePlace: () => Promise<Place>) {
  let place: Place;
  let served: Served;
  let stack: Stack;
  let prisma: PrismaClient;
  let outputs: OutputStore;

  beforeAll(async () => {
    place = await makePlace();
    served = await Served.start({ outputs: { location: place.location, thresholdBytes: 1000 } });
    ({ stack } = served);
    assert(stack.engine.outputs);
    ({ prisma, outputs } = stack.engine);
    await stack.define(
      "pair",
      "{}",
      `const make = d.task("make", ({ attempt }) => "${BIG}" + attempt);
      d.task("use", { after: [make] }, async ({ xcom }) => (await xcom.pull("make")).slice(-3));`,
    );
  });
  afterAll(async () => {
    await served?.[Symbol.asyncDispose]();
    await place?.[Symbol.asyncDispose]();
  });

  const pointerOf = async (runKey: string) =>
    (await prisma.value.findFirstOrThrow({ where: { runKey, taskId: "make" } })).data;
  const objectOf = (pointer: string) => place.objects.get(objectName(pointer));
  const ask = async (dagId: string, runId: string, taskId: string, fields = "output { json masked }") => {
    const query = `{ taskInstance(dagId: "${dagId}", runId: "${runId}", taskId: "${taskId}") { ${fields} } }`;
    const { data, errors } = await served.post(query, {}, "viewer-token");
    return errors?.[0]?.message ?? data?.taskInstance;
  };
  const finishedPair = async (runId: string) => {
    const key = await stack.trigger("pair", { runId });
    expect((await stack.finished(key)).state).toBe("success");
    return key;
  };

  test("tasks and the API see outputs, XComs and elements whole, and the database holds none that is large", async () => {
    await stack.define(
      "wide",
      "{}",
      `const list = d.task("list", ({ xcom }) => (xcom.push("extra", "${BIG}"), ["${BIG}", "@small"]));
      const each = d.map("each", { over: list.output }, ({ item }) => item + "!");
      d.task("sum", { after: [each] }, async ({ xcom }) =>
        [...(await xcom.pull("each")), await xcom.pull("list", "extra")].map((text) => text.length));`,
    );
    const key = await stack.trigger("wide", { runId: "w" });
    expect((await stack.finished(key)).tasks.sum?.output).toEqual([1501, 7, 1500]);
    expect(await collect(prisma, outputs)).toBe(0);
    expect(await prisma.outputObject.count({ where: { runKey: key } })).toBe(4);
    expect((await prisma.value.findMany()).filter(({ data }) => data.length > 200)).toEqual([]);
    expect(await ask("wide", "w", "list", "output { json } xcoms { value { json } }")).toEqual({
      output: { json: [BIG, "@small"] },
      xcoms: [{ value: { json: BIG } }],
    });
    expect(await ask("wide", "w", "each")).toMatchObject({ output: { json: [`${BIG}!`, "@small!"] } });

    await expect(readElementValues({ ...stack.engine, outputs: undefined }, key, "each", "output")).rejects.toThrow(
      "Set ZONDA_OUTPUT_STORE",
    );
    await expect(OutputStore.open(prisma)).rejects.toThrow("Set ZONDA_OUTPUT_STORE");
    await expect(OutputStore.open(prisma, { location: { folder: stack.root } })).rejects.toThrow("is not mounted");

    // A limit counts the values, not their pointers.
    await prisma.value.updateMany({
      where: { runKey: key, taskId: "each", name: "output" },
      data: { data: "@a 200000000 b" },
    });
    await expect(readElementValues(stack.engine, key, "each", "output")).rejects.toThrow("together larger");
    await prisma.dagRun.delete({ where: { key } });
    expect(await collect(prisma, outputs)).toBe(4);
  });

  test("a secret in a large output is masked, and its object encrypted", async () => {
    await setVariable(stack.engine, "api_token", { value: "hunter2-hunter2" });
    await stack.define(
      "secret",
      "{}",
      `d.task("make", async ({ variable }) => ["${BIG}", await variable("api_token")]);`,
    );
    await stack.run("secret", { runId: "s" });
    expect(await ask("secret", "s", "make")).toEqual({ output: { json: [BIG, "***"], masked: true } });
    const { data } = await prisma.value.findFirstOrThrow({ where: { run: { dagId: "secret" } } });
    const bytes = await objectOf(data);
    assert(bytes);
    expect(bytes.toString()).not.toContain("hunter2");
  });

  test("an object goes once it is replaced or its run is cleaned, and no other does", async () => {
    const key = await finishedPair("old");
    const first = await pointerOf(key);
    await clear(stack.engine, { dagId: "pair", runId: "old" });
    expect((await stack.finished(key)).tasks.use?.output).toBe("😀2");
    const second = await pointerOf(key);
    const latest = await pointerOf(await finishedPair("new"));

    await prisma.$transaction(async (tx) => {
      // As an export does.
      await tx.$executeRaw`LOCK _zonda_migrations IN SHARE MODE`;
      expect(await collect(tx, outputs)).toBe(0);
    });
    expect(await collect(prisma, outputs)).toBe(1);
    expect(await objectOf(first)).toBeUndefined();
    expect(await objectOf(second)).toBeDefined();
    await clean(stack.engine, { before: new Date(Date.now() + 60_000), dagId: "pair" });
    stack.skipAhead(601_000);
    await expect.poll(() => prisma.outputObject.count({ where: { runKey: key } })).toBe(0);
    expect(await objectOf(second)).toBeUndefined();
    expect(await objectOf(latest)).toBeDefined();
  });

  test("what an attempt wrote and never recorded stays while it could, and then goes", async () => {
    await stack.define("slow", "{}", `d.task("make", async () => (await gate("slow"), "${BIG}"));`);
    const key = await stack.trigger("slow", { runId: "s" });
    await stack.reaches(key, "make", "running");
    const { id: executionId } = await prisma.execution.findFirstOrThrow({ where: { runKey: key } });
    const execution = JSON.parse(
      JSON.stringify({ executionId, call: "body", taskId: "make", mapIndex: -1, run: { key } }),
    );
    const write = () =>
      storeLargeValues({ prisma, outputs }, execution, { outcome: { type: "success", output: `["${BIG}?"]` } }, (put) =>
        put(),
      );
    await write();
    expect(await collect(prisma, outputs)).toBe(0);
    await stack.open("slow");
    await stack.finished(key);
    await write();
    await prisma.outputObject.create({
      data: {
        pointer: "@crashed 1 a",
        executionId,
        runKey: key,
        taskId: "make",
        mapIndex: -1,
        name: "output",
        createdAt: new Date(0),
      },
    });
    await collect(prisma, outputs);
    const left = await prisma.outputObject.findMany({ where: { runKey: key } });
    expect(left.map(({ pointer }) => pointer)).toEqual([await pointerOf(key)]);
    expect(await ask("slow", "s", "make")).toMatchObject({ output: { json: BIG } });
  });

  test("writes and reads wait for a store that is away", async () => {
    const warnings = vi.spyOn(stack.engine.log, "warn");
    const whileAway = async (start: () => Promise<unknown>) => {
      warnings.mockClear();
      await place.objects.delete(MARKER);
      await start();
      await vi.waitFor(
        () =>
          expect(warnings).toHaveBeenCalledWith(
            expect.anything(),
            expect.stringContaining("waiting for the output store"),
          ),
        { timeout: 60_000 },
      );
    };
    let key = "";
    await whileAway(async () => (key = await stack.trigger("pair", { runId: "away" })));
    await place.objects.put(MARKER, new Uint8Array());
    expect((await stack.finished(key)).tasks).toMatchObject({ make: { attempts: 1 }, use: { output: "😀1" } });

    const pointer = await pointerOf(key);
    const bytes = await objectOf(pointer);
    assert(bytes);
    await place.objects.delete(objectName(pointer));
    await whileAway(() => clear(stack.engine, { dagId: "pair", runId: "away", taskId: "use" }));
    expect(await ask("pair", "away", "make")).toContain("The output store can't be used");
    await place.objects.put(objectName(pointer), bytes);
    await place.objects.put(MARKER, new Uint8Array());
    expect((await stack.finished(key)).tasks.use).toMatchObject({ state: "success", attempts: 2, output: "😀1" });
  });

  test("an export holds the values themselves, and its copy owns no object", async () => {
    const runKey = await finishedPair("moved");
    const file = join(stack.root, "export");
    await expect(exportInstallation(stack.database.pool, file)).rejects.toThrow("Set ZONDA_OUTPUT_STORE");
    await exportInstallation(stack.database.pool, file, outputs);
    await using copy = await openDatabase({ folder: join(stack.root, "copy") });
    await importInstallation(copy.pool, await openArchive(file));
    expect((await copy.prisma.value.findFirst({ where: { runKey, taskId: "make" } }))?.data).toBe(`["${BIG}1"]`);
    expect(await copy.prisma.outputObject.count()).toBe(0);
  });

  test("a damaged or missing object is an error that names it", async () => {
    const key = await finishedPair("hurt");
    const name = objectName(await pointerOf(key));
    await place.objects.put(name, Buffer.from(`["${BIG}7"]`));
    expect(await ask("pair", "hurt", "make")).toMatch(new RegExp(`${name} .* is damaged`));
    expect(await ask("pair", "hurt", "make")).toContain('"make", in the run "hurt" of "pair"');
    await expect(exportInstallation(stack.database.pool, join(stack.root, "hurt"), outputs)).rejects.toThrow(
      "is damaged",
    );
    await place.objects.delete(name);
    await clear(stack.engine, { dagId: "pair", runId: "hurt", taskId: "use" });
    expect((await stack.finished(key)).tasks.use?.error).toMatch(new RegExp(`${name} .* is missing`));
  });
}
