import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { inspect } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { sql } from "zonda";
import { trino } from "zonda/trino";
import { runTask } from "../sql/harness.ts";
import { Certificates } from "../support/tls.ts";

test("a password goes only to a verified server, and a page that fails is asked for again", async () => {
  using certificates = new Certificates();
  const { cert, key } = certificates.make("trino", "IP:127.0.0.1");

  const seen: string[] = [];
  const server = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (request, response) => {
    const step = seen.push(`${request.method} ${request.headers.authorization}`);
    // A server behind a proxy may not know that it is reached by TLS.
    if (step === 1) response.end(JSON.stringify({ nextUri: `http://${request.headers.host}/next` }));
    else if (step === 2) response.writeHead(503).end();
    else if (step === 3) response.destroy();
    else response.end(JSON.stringify({ columns: [{ name: "n", type: "integer" }], data: [[1]] }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const db = `trino://me:secret@127.0.0.1:${(server.address() as { port: number }).port}`;
  const query = () => sql("db", "select 1 as n", { drivers: [trino], transaction: false });
  const credentials = btoa("me:secret");

  const refused = inspect(await runTask({ db }, query()).catch((error) => error), { depth: 9 });
  expect(refused).toMatch(/self-signed/);
  expect(refused).not.toContain(credentials);
  expect(await runTask({ db: `${db}?verify=${encodeURIComponent(cert)}` }, query())).toEqual([{ n: 1 }]);
  expect(seen).toEqual(["POST", "GET", "GET", "GET"].map((method) => `${method} Basic ${credentials}`));
});
