import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, readdir } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "zonda/client";
import { CHECKOUT, Project } from "../support/cli.ts";

const EXAMPLE = join(CHECKOUT, "examples", "sync");
const SECRET = "whsec_b25seSBmb3IgdGhpcyBleGFtcGxl";

test("the example's webhook syncs each customer once, from its cursor, though the CRM repeats and refuses", async () => {
  await using project = await Project.create(
    {},
    { ZONDA_CONN_CRM_SIGNING: JSON.stringify({ conn_type: "generic", password: SECRET }) },
  );
  await cp(join(EXAMPLE, "sync.ts"), project.path("sync.ts"));
  await (await project.dev(".")).prints("Loaded sync");
  const [{ url }] = (await project.json("dags", "show", "sync")).json.webhooks;

  const crm = spawn(process.execPath, [join(EXAMPLE, "crm.js"), url, SECRET, "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void crm.kill());
  const printed: string[] = [];
  const [greeting] = await once(
    createInterface(crm.stdout).on("line", (line) => printed.push(line)),
    "line",
  );
  const crmUrl = greeting.split(" ").at(-1);
  expect(await project.run("connections", "set", "crm", crmUrl)).toMatchObject({ code: 0 });
  expect(await project.run("pools", "set", "crm", "4", "--rate", "4/1s")).toMatchObject({ code: 0 });

  const client = createClient(await project.address());
  onTestFinished(() => client.close());
  /** Gives the outputs of all the customer's runs, oldest first. The CRM answers once its webhook is acknowledged. */
  async function add(customer, count) {
    await fetch(`${crmUrl}/customers/${customer}/contacts?count=${count}`, { method: "POST" });
    const runs = await client.runs({ dag: "sync", key: customer });
    return Promise.all(runs.toReversed().map(async ({ runId }) => (await client.run("sync", runId).wait()).output));
  }

  const first = { contacts: 25, cursor: 25, receipt: "acme-25" };
  expect(await Promise.all([add("acme", 25), add("globex", 3)])).toEqual([
    [first],
    [{ contacts: 3, cursor: 3, receipt: "globex-3" }],
  ]);
  expect(await add("acme", 7)).toEqual([first, { contacts: 7, cursor: 32, receipt: "acme-32" }]);
  const unchanged = await client.trigger("sync", { params: { customerId: "acme" } });
  expect((await unchanged.wait()).output).toEqual({ contacts: 0, cursor: 32, receipt: "acme-32" });

  expect(await readdir(project.path("contacts/acme"))).toHaveLength(32);
  expect(printed).toEqual(
    expect.arrayContaining([expect.stringMatching(/^Too busy/), expect.stringContaining('"repeated":true')]),
  );
});
