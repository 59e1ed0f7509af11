// Keeps a copy of each customer's contacts. The CRM's signed webhook starts a run, which fetches what has changed since
// that customer's cursor, within the CRM's rate limit, and then waits for the CRM's receipt. README.md says how to try it.
import { mkdir, writeFile } from "node:fs/promises";
import { z } from "zod";
import { type Context, dag, waitForEvent } from "zonda";

const PAGE_SIZE = 10;

const Contact = z.object({ change: z.int(), name: z.string() });

/** One request for each call of a task, so the pool's rate is the rate of requests. */
async function askCrm<T>(ctx: Context, path: string, answer: z.ZodType<T>, method = "GET"): Promise<T> {
  const { uri } = await ctx.connection("crm");
  const response = await fetch(new URL(path, uri), { method, signal: ctx.signal });
  // Other programs share the CRM's limit, so keeping to the rate is not always enough.
  if (response.status === 429) ctx.retryAt(`${Number(response.headers.get("retry-after") ?? 60)}s`, "The CRM is busy.");
  if (!response.ok) throw new Error(`The CRM answered ${response.status} to ${method} ${path}.`);
  return answer.parse(await response.json());
}

export const sync = dag(
  "sync",
  {
    description: "Copies a customer's new contacts from the CRM",
    params: z.object({ customerId: z.string().regex(/^[\w-]+$/) }),
    // One run at a time for each customer, so no two move a cursor. A burst of webhooks makes one run.
    perKey: { by: "customerId", debounce: "1s" },
    defaults: { retries: 3, retryDelay: "5s" },
    webhooks: {
      crm: {
        signature: { scheme: "standard", connection: "crm_signing" },
        rules: [
          { when: { "body.type": "contacts.changed" }, params: { customerId: "body.data.customer" } },
          {
            when: { "body.type": "receipt.issued" },
            event: "crm.receipt",
            key: "body.data.reference",
            data: "body.data",
          },
        ],
      },
    },
  },
  (d) => {
    const changes = d.task("changes", { pool: "crm" }, async (ctx) => {
      const cursor = await ctx.state.get("cursor", { default: 0 });
      const { lastChange } = await askCrm(
        ctx,
        `/customers/${ctx.params.customerId}`,
        z.object({ lastChange: z.int() }),
      );
      const pages = Array.from({ length: Math.ceil((lastChange - cursor) / PAGE_SIZE) }, (_, index) => {
        const after = cursor + index * PAGE_SIZE;
        return { after, upTo: Math.min(after + PAGE_SIZE, lastChange) };
      });
      return { pages, lastChange };
    });

    // Each page is a task of its own, so one that is told to come back later does not repeat the others.
    const pages = d.map("pages", { over: changes.output.pages, pool: "crm" }, async (ctx) => {
      const { customerId } = ctx.params;
      const { after, upTo } = ctx.item;
      const contacts = await askCrm(
        ctx,
        `/customers/${customerId}/contacts?after=${after}&upTo=${upTo}`,
        z.array(Contact),
      );
      await mkdir(`contacts/${customerId}`, { recursive: true });
      for (const contact of contacts)
        await writeFile(`contacts/${customerId}/${contact.change}.json`, JSON.stringify(contact));
      return contacts.length;
    });

    // The cursor is stored with this task's success, which is only after every page's.
    const copied = d.task(
      "copied",
      { input: { counts: pages.output, cursor: changes.output.lastChange } },
      async ({ input, state }) => {
        await state.set("cursor", input.cursor);
        return { contacts: input.counts.reduce((sum, count) => sum + count, 0), cursor: input.cursor };
      },
    );

    const report = d.task("report", { after: [copied], pool: "crm" }, (ctx) =>
      askCrm(
        ctx,
        `/customers/${ctx.params.customerId}/reports?reference=${encodeURIComponent(ctx.runId)}`,
        z.object({}),
        "POST",
      ),
    );
    // The receipt may come before this task begins to wait. It is kept until then.
    const receipt = d.task(
      "receipt",
      { after: [report], retries: 0 },
      waitForEvent("crm.receipt", { key: d.run.runId, schema: z.object({ number: z.string() }), timeout: "1h" }),
    );

    return { contacts: copied.output.contacts, cursor: copied.output.cursor, receipt: receipt.output.number };
  },
);
