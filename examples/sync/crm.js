// Stands in for a CRM: a rate-limited API of made-up contacts, which sends Standard Webhooks.
//
//   node crm.js <the webhook's address> <signing secret> [port]
import { createHmac, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const REQUESTS_A_SECOND = 5;
/** As if other programs had used up the limit. */
const BUSY_EVERY = 4;

const [webhookUrl, secret, port = 8766] = process.argv.slice(2);
const key = Buffer.from(secret.replace("whsec_", ""), "base64");

/** @type {Map<string, number>} Each change adds one contact. */
const lastChanges = new Map();
/** @type {number[]} */
const requestTimes = [];

/**
 * Tries until it is acknowledged, and then once more, as real senders sometimes do.
 * @param {string} type
 * @param {object} data
 * @param {string} id
 */
async function deliver(type, data, id = `msg_${randomUUID()}`) {
  const body = JSON.stringify({ type, data });
  for (let tries = 0, acknowledged = 0; tries < 10 && acknowledged < 2; tries++) {
    const time = String(Math.floor(Date.now() / 1000));
    const signature = createHmac("sha256", key).update(`${id}.${time}.${body}`).digest("base64");
    const headers = {
      "content-type": "application/json",
      "webhook-id": id,
      "webhook-timestamp": time,
      "webhook-signature": `v1,${signature}`,
    };
    const response = await fetch(webhookUrl, { method: "POST", headers, body }).catch(() => undefined);
    console.log(`Sent ${type}: ${response ? (await response.text()).trim() : "no answer"}`);
    if (response?.ok) acknowledged++;
    else await sleep(2_000);
  }
}

function isBusy() {
  const now = Date.now();
  const count = requestTimes.push(now);
  return count % BUSY_EVERY === 0 || now - (requestTimes.at(-1 - REQUESTS_A_SECOND) ?? 0) < 1_000;
}

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  const [, customer, part = ""] = /^\/customers\/([\w-]+)(\/\w+)?$/.exec(pathname) ?? [];
  const action = customer && `${request.method} ${part}`.trim();
  const lastChange = lastChanges.get(customer) ?? 0;
  /** @param {unknown} value */
  const answer = (value) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(value));

  if (action === "POST /contacts") {
    lastChanges.set(customer, lastChange + Number(searchParams.get("count") ?? 1));
    void deliver("contacts.changed", { customer }).then(() => response.end());
  } else if (isBusy()) {
    console.log(`Too busy for ${request.url}`);
    response.writeHead(429, { "Retry-After": "1" }).end();
  } else if (action === "GET") {
    answer({ lastChange });
  } else if (action === "GET /contacts") {
    const after = Number(searchParams.get("after"));
    const length = Math.min(Number(searchParams.get("upTo")), lastChange) - after;
    answer(Array.from({ length }, (_, index) => ({ change: after + index + 1, name: `Contact ${after + index + 1}` })));
  } else if (action === "POST /reports") {
    answer({});
    void deliver("receipt.issued", { reference: searchParams.get("reference"), number: `${customer}-${lastChange}` });
  } else response.writeHead(404).end();
});

server.listen(Number(port), "127.0.0.1", () => console.log(`The CRM is at http://127.0.0.1:${server.address().port}`));
