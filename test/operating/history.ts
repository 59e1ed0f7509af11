import { setConnection, setVariable } from "../../engine/src/secrets/commands.ts";
import type { Stack } from "../support/stack.ts";

export const PASSWORD = "not-a-real-password";

export const OUTPUT = {
  text: "naïve 😀\n\u0000",
  number: -0.5,
  big: 2n ** 70n,
  date: new Date("2026-03-04T05:06:07.089Z"),
  map: new Map([[1, new Set(["a"])]]),
  bytes: new Uint8Array([0, 255]),
  list: [null, undefined, true, Number.NaN],
};

const ORDERS = `import { approval, asset, dag } from "zonda";

const table = asset("postgres://warehouse/orders");

export const orders = dag("orders", {}, (d) => {
  d.task("kinds", { outlets: [table] }, ({ xcom }) => {
    console.log("Reading orders.");
    xcom.push("rows", 3);
    return {
      text: "naïve 😀\\n\\u0000",
      number: -0.5,
      big: 2n ** 70n,
      date: new Date("2026-03-04T05:06:07.089Z"),
      map: new Map([[1, new Set(["a"])]]),
      bytes: new Uint8Array([0, 255]),
      list: [null, undefined, true, Number.NaN],
    };
  });
  d.map("double", { over: [1, 2] }, ({ item }) => item * 2);
  d.task("flaky", { retries: 1, retryDelay: "0s" }, ({ attempt }) => {
    if (attempt === 1) throw new RangeError("Not yet.");
    return attempt;
  });
  d.task("secrets", async ({ variable, connection }) => [await variable("region"), (await connection("warehouse")).password]);
});

export const report = dag("report", { schedule: { assets: [table] }, paused: true }, (d) => d.task("build", () => "built"));

export const release = dag("release", {}, (d) => {
  const signOff = d.task("sign_off", approval({ prompt: "Publish?" }));
  d.task("publish", { after: [signOff] }, () => "published");
});
`;

/** A finished run "march" of "orders", and a run "held" of "release" that waits. The stored export was made of this. */
export async function makeHistory(stack: Stack): Promise<void> {
  await setVariable(stack.engine, "region", { value: "eu-west-1" });
  await setConnection(stack.engine, "warehouse", { uri: `postgres://etl:${PASSWORD}@db.example.com/app` });
  const { errors } = await stack.deploy({ "orders.ts": ORDERS });
  if (errors.length > 0) throw new Error(JSON.stringify(errors));
  const march = await stack.run("orders", { runId: "march", logicalDate: "2026-03-04" });
  if (march.state !== "success") throw new Error(JSON.stringify(Object.values(march.tasks).map(({ error }) => error)));
  await stack.reaches(await stack.trigger("release", { runId: "held" }), "sign_off", "waiting");
}
