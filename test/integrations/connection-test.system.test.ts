import { parseConnection } from "@zonda/core/secrets";
import { expect, test } from "vitest";
import { connectionTester } from "../../cli/src/connection-test/tester.ts";
import { webServer } from "../operators/web-server.ts";
import { TdsServer } from "./tds-server.ts";

const WORKS = { ok: true, message: "It works." };

function tryIt(text: string, env = {}) {
  return connectionTester({ ...process.env, AWS_EC2_METADATA_DISABLED: "true", ...env })("c", async () =>
    parseConnection("c", text),
  );
}

test("an aws connection works if its keys are known, though they may list no buckets", async () => {
  const { url } = await webServer((response, _, count) => {
    const code = count === 1 ? "AccessDenied" : "InvalidAccessKeyId";
    response.writeHead(403).end(`<Error><Code>${code}</Code><Message>It is ${code}.</Message></Error>`);
  });
  const connection = `aws://key-id:key-secret@?endpoint_url=${encodeURIComponent(url)}`;
  expect(await tryIt(connection)).toEqual(WORKS);
  expect(await tryIt(connection)).toEqual({ ok: false, message: "It is InvalidAccessKeyId." });
});

test("a database of an integration is sent a query", async () => {
  await using server = new TdsServer();
  const url = await server.start();
  expect(await tryIt(url)).toEqual(WORKS);
  expect(server.received.at(-1)?.text).toBe("SELECT 1");
  expect((await tryIt(`${url}&trust_certificate=true`)).message).toContain('has the extra "trust_certificate"');
});
