import type { Connection } from "@zonda/sdk";
import { unusable } from "../connections/unusable.ts";
import { siteOf } from "../http/connection.ts";
import { describeAnswer } from "../http/exchange.ts";
import { HttpError, send } from "../http/request.ts";
import { testSlack } from "../slack/api.ts";

type Test = (connection: Connection, signal: AbortSignal) => Promise<void>;

const TESTS = new Map<string, Test>([
  ["http", testHttp],
  ["https", testHttp],
  ["smtp", async (connection, signal) => (await import("../email/smtp.ts")).testSmtp(connection, signal)],
  ["slack", testSlack],
  ["slackwebhook", testSlack],
]);

export function isServiceType(type: string): boolean {
  return TESTS.has(type);
}

/** Rejects with the reason if the service can't be reached or refuses the credentials. No mail or message is sent. */
export async function testServiceConnection(connection: Connection, signal: AbortSignal): Promise<void> {
  const test = TESTS.get(connection.type);
  if (!test) throw unusable(connection, `is of type "${connection.type}", which is not a service's.`);
  await test(connection, signal);
}

async function testHttp(connection: Connection, signal: AbortSignal): Promise<void> {
  const site = siteOf(connection);
  const answer = await send({ url: site.base, method: "GET", headers: new Headers() }, site, signal);
  const { ok, status } = answer.response;
  // Many APIs have nothing at their base URL.
  if (!ok && status !== 404 && status !== 405) throw new HttpError(`It answered ${describeAnswer(answer)}`, status);
}
