import { once } from "node:events";
import { createServer } from "node:tls";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { connectToRedis } from "./redis-connection.ts";

test("the TLS handshake names the host, by which a hosted Redis picks its certificate", async () => {
  const names = [];
  const server = createServer({
    SNICallback(name, answer) {
      names.push(name);
      answer(new Error("No certificate."));
    },
  }).listen(0, "localhost");
  onTestFinished(() => void server.close());
  await once(server, "listening");

  const url = `rediss://localhost:${server.address().port}`;
  await expect(connectToRedis({ url, prefix: "zonda" }, "failFast", pino({ enabled: false }))).rejects.toThrow(
    "Cannot reach Redis",
  );
  expect(names).toContain("localhost");
});
