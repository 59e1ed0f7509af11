import { cpSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DagFolder } from "@zonda/runner/loading";
import { portFile } from "@zonda/runner/port";
import { expect, onTestFinished, test } from "vitest";
import { setPaused } from "../../engine/src/schedules/pause.ts";
import { differences } from "../../runner/src/airflow/port/differences.ts";
import { CHECKOUT, plainEnvironment, Project, runTool } from "../support/cli.ts";
import { airflowEnv, useAirflow } from "./support/rig.ts";

const HOUR = 3_600_000;
const IDS = ["layout", "monthly", "orders", "ticking"];
const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const rig = useAirflow({ "team/orders.py": read(CHECKOUT, "test/airflow/fixtures/port/orders.py") });

/** How each task ended, and which callbacks were called. */
async function runOrders(name: string) {
  const { stack } = rig;
  const picture = await stack.run("orders", { params: { notes: join(stack.root, name) } });
  await expect.poll(() => stack.lines(name), { timeout: 60_000 }).toHaveLength(4);
  return { ...picture, notes: (await stack.lines(name)).sort() };
}

/** Beside the built package, which a file may then import by its name. */
function typeErrorsIn(...sources: string[]): string {
  const folder = mkdtempSync(join(rig.stack.root, "compiled-"));
  cpSync(join(CHECKOUT, "package.json"), join(folder, "package.json"));
  symlinkSync(join(CHECKOUT, "dist"), join(folder, "dist"), "junction");
  const files = sources.map((_, index) => `${index}.ts`);
  for (const [index, file] of files.entries()) writeFileSync(join(folder, file), sources[index]);
  const options = "--strict --noEmit --skipLibCheck --module nodenext --types node".split(" ");
  const { stdout, stderr } = runTool(folder, "typescript/bin/tsc", ...options, ...files);
  return stdout + stderr;
}

async function ticks(count: number): Promise<number[]> {
  const query = { where: { dagId: "ticking" }, orderBy: { logicalDate: "asc" } } as const;
  const runs = () => rig.stack.engine.prisma.dagRun.findMany(query);
  await expect.poll(runs, { timeout: 60_000 }).toHaveLength(count);
  return (await runs()).map(({ logicalDate }) => logicalDate.getTime());
}

test("a ported DAG takes the Python DAG's place, and gives the same as its tasks are rewritten", async () => {
  const { stack } = rig;
  expect(rig.errors).toEqual({});
  const manifests = () => Promise.all(IDS.map((id) => rig.manifest(id)));
  const [originals, before] = [await manifests(), await runOrders("before")];
  expect(before.notes).toEqual(["extracted", "failed", "retried", "run failed"]);
  expect(before.tasks).toMatchObject({ total: { output: [14, ["notes"]] }, added: { output: [9, ["notes"]] } });
  // To the middle of an hour, so that the real clock brings no tick.
  stack.skipAhead(1.5 * HOUR - (Date.now() % HOUR));
  await setPaused(stack.engine, "ticking", false);
  const [first] = await ticks(1);

  const folder = new DagFolder({ folder: stack.folder, env: { ...plainEnvironment(), ...airflowEnv() } });
  onTestFinished(() => folder.close());
  const ported = await portFile(folder, stack.folder, "team/orders.py");
  expect(ported).toMatchObject({ path: "team/orders.ts", dagIds: IDS });
  expect(ported.left).toContainEqual(expect.objectContaining({ dagId: "monthly", what: "the schedule" }));
  const text = read(stack.folder, ported.path);
  await expect(text).toMatchFileSnapshot("./fixtures/port/orders.ts.txt");
  expect(await stack.deploy({})).toMatchObject({ errors: [], removed: [] });
  for (const [index, manifest] of (await manifests()).entries()) {
    expect([manifest.python, manifest.replaces]).toEqual([undefined, "team/orders.py"]);
    expect(differences(originals[index], manifest, manifest.dagId === "layout")).toEqual([]);
  }
  expect(await runOrders("after")).toEqual(before);
  stack.skipAhead(HOUR);
  await setPaused(stack.engine, "ticking", false);
  expect(await ticks(2)).toEqual([first, first + HOUR]);

  const rewrite = (source: string, id: string, replace: (call: string) => string) =>
    source.replace(new RegExp(`[dg]\\.\\w+\\("${id}"[^;]*;`), replace);
  const withBody = (body: string) => (call: string) => call.replace("pythonTask()", body);
  const extract = `async ({ params, xcom }) => {
    await xcom.push("given", ["notes"]);
    return Array.from({ length: params.limit }, (_, index) => index + 1);
  }`;
  let mixed = rewrite(text, "extract", withBody(extract));
  mixed = rewrite(mixed, "pick", withBody('() => "large"')).replace("after: [pick]", 'after: [pick.is("small")]');
  mixed = rewrite(mixed, "broken", withBody('() => { throw new Error("no"); }'));
  mixed = rewrite(mixed, "square", () => 'd.map("square", { over: extract.output }, ({ item }) => item * item);');
  mixed = mixed
    .replace("over: pythonElements() }, (g)", "over: extract.output }, (g, number)")
    .replace('g.task("add", pythonTask())', 'g.task("add", { input: number }, ({ input }) => input + 1)');
  expect(typeErrorsIn(text, mixed, read(CHECKOUT, "examples/porting/dags/words.ts"))).toBe("");
  expect((await stack.deploy({ [ported.path]: mixed })).errors).toEqual([]);
  // In TypeScript a mapped group and a branch have an output too.
  const { each: _, pick: __, ...tasks } = before.tasks;
  expect(await runOrders("mixed")).toMatchObject({ ...before, tasks });

  const errorsOf = async (source: string) =>
    (await stack.deploy({ [ported.path]: source })).errors.map(({ file, failure }) => `${file}: ${failure.message}`);
  expect(await errorsOf(text.replace('d.task("total"', 'd.task("totl"'))).toEqual([
    'team/orders.ts: Task "totl": team/orders.py has no such task, so it can\'t have pythonTask(). Did you mean "total"?',
  ]);
  expect((await rig.manifest("orders")).python).toBeUndefined();
  expect(await errorsOf(text.replace("default: 3", "default: 4"))).toEqual([
    expect.stringContaining('"limit" has another default'),
  ]);
  expect(await stack.deploy({ [ported.path]: null })).toMatchObject({ errors: [], removed: [] });
  expect((await rig.manifest("orders")).python).toBeDefined();
}, 600_000);

test("the command ports the example, lists what is left, and overwrites nothing", async () => {
  const example = (name: string) => read(CHECKOUT, "examples/porting/dags", name);
  await using project = await Project.create({ "dags/words.py": example("words.py") }, airflowEnv());
  const { stdout } = await project.run("port", "dags/words.py");
  expect(stdout).toMatch(/Wrote dags\/words.ts[^]*words +longest +@task +dags\/words.py:\d+/);
  await project.write({ "dags/words.ts": example("words.ts") });
  const [again, run] = await Promise.all([project.run("port", "dags/words.py"), project.run("run", "dags/words.ts")]);
  expect([again.code, again.stderr]).toEqual([1, expect.stringContaining("exists already")]);
  expect(await project.read("dags/words.ts")).toBe(example("words.ts"));
  expect([run.code, run.stdout]).toEqual([0, expect.stringContaining("The longest word is PIPELINES")]);
}, 300_000);
