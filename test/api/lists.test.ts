import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Served } from "./served.ts";

const days = [1, 2, 3, 4, 5];
let api: Served;
afterAll(() => api[Symbol.asyncDispose]());
beforeAll(async () => {
  api = await Served.start({ worker: false, loops: false });
  const dags = Array.from(
    { length: 12 },
    (_, n) => `dag("many${n}", { tags: ["many"] }, (d) => { d.task("z"); d.task("a"); })`,
  );
  await api.stack.deploy({ "many.ts": `import { dag } from "zonda"; export default [${dags.join()}];` });
  for (const day of days) {
    for (const n of dags.keys())
      await api.stack.trigger(`many${n}`, { runId: `r${day}`, logicalDate: `2026-01-0${day}` });
  }
});

async function runs(args) {
  const { runs } = await api.client.query({
    runs: {
      __args: { ...args, filter: { dagId: "many3", ...args.filter } },
      totalCount: true,
      edges: { node: { runId: true } },
      pageInfo: { __scalar: true },
    },
  });
  return { ids: runs.edges.map(({ node }) => node.runId), totalCount: runs.totalCount, ...runs.pageInfo };
}

test("pages go forward and back", async () => {
  const one = await runs({ first: 2 });
  expect(one).toMatchObject({ ids: ["r5", "r4"], totalCount: 5, hasNextPage: true, hasPreviousPage: false });
  const two = await runs({ first: 3, after: one.endCursor });
  expect(two).toMatchObject({ ids: ["r3", "r2", "r1"], totalCount: 5, hasNextPage: false, hasPreviousPage: true });
  expect(await runs({ last: 1, before: two.startCursor })).toMatchObject({ ids: ["r4"], hasPreviousPage: true });
  expect(await runs({ last: 2 })).toMatchObject({ ids: ["r2", "r1"], hasNextPage: false });
  expect(await runs({ first: 0 })).toMatchObject({ ids: [], totalCount: 5, endCursor: null });
});

test("runs are filtered by state, type and date", async () => {
  const filter = { logicalDateFrom: "2026-01-02T01:00+01:00", logicalDateTo: "2026-01-03T00:00:00Z" };
  expect((await runs({ filter: { ...filter, states: ["success"], types: ["manual"] } })).ids).toEqual(["r3", "r2"]);
  expect((await runs({ filter: { states: ["failed", "queued"] } })).totalCount).toBe(0);
  expect((await runs({ filter: { types: ["scheduled"] } })).totalCount).toBe(0);
});

test.each([
  [{ after: "nonsense" }, "cursor"],
  [{ after: Buffer.from('["x"]').toString("base64url") }, "cursor"],
  [{ first: -1 }, "-1 items"],
  [{ first: 1, last: 1 }, "not both"],
  [{ filter: { logicalDateTo: "2026-02-30T00:00:00Z" } }, "real date"],
  [{ filter: { logicalDateTo: "2026-01-02T00:00:00" } }, "offset"],
])("%j is refused", async (args, why) => {
  await expect(runs(args)).rejects.toMatchObject({ code: "INVALID", message: expect.stringContaining(why) });
});

test("each owner has a page of its own", async () => {
  const { dags } = await api.client.query({
    dags: {
      __args: { first: 3, filter: { tags: ["many"] } },
      nodes: {
        id: true,
        runs: {
          __args: { first: 2 },
          totalCount: true,
          nodes: { dagId: true, runId: true, taskInstances: { nodes: { taskId: true } } },
        },
      },
    },
  });
  const taskInstances = { nodes: [{ taskId: "z" }, { taskId: "a" }] };
  expect(dags.nodes).toEqual(
    ["many0", "many1", "many10"].map((id) => ({
      id,
      runs: { totalCount: 5, nodes: ["r5", "r4"].map((runId) => ({ dagId: id, runId, taskInstances })) },
    })),
  );
});

/** The SQL that a request causes, told from that of the token check by its form. */
async function statementsOf(query) {
  const pool = api.stack.database.pool;
  const spy = vi.spyOn(pool, "query");
  try {
    expect((await api.post(query)).errors).toBeUndefined();
    const texts = spy.mock.calls.map(([statement]) => statement.text ?? statement);
    return texts.filter((text) => /ORDINALITY|"public"\."(Dag|DagVersion|Bundle)"/.test(text) || /"params"/.test(text));
  } finally {
    spy.mockRestore();
  }
}

test("the number of queries does not grow with the rows", async () => {
  const everything = (size) => `{ dags(first: ${size}, filter: { tags: ["many"] }) { totalCount nodes {
      loadErrors { file } version { number tasks { id } files { path } } versions(first: 1) { nodes { createdAt } }
      runs(first: ${size}) { totalCount nodes {
        dag { file } version { timezone } params { json } taskCounts { count }
        taskInstances(first: 2) { totalCount nodes { attempts { number } output { json } xcoms { key } } } } } } } }`;
  const [few, many] = [await statementsOf(everything(2)), await statementsOf(everything(12))];
  expect(few.length).toBeGreaterThan(10);
  expect(many).toHaveLength(few.length);
});

test("nothing large is read unless it is asked for", async () => {
  const statements = await statementsOf(`{ run(dagId: "many0", runId: "r1") { state }
      dags(first: 20) { nodes { version { number } runs(first: 5) { nodes { state version { number } taskInstances(first: 5) { nodes { state } } } } } } }`);
  expect(statements.length).toBeGreaterThan(3);
  expect(statements.join()).not.toMatch(/\bparams\b|manifest|"Value"|"Bundle"|\* FROM "DagRun"/);
});
