import { once } from "node:events";
import { ALERT_KINDS } from "@zonda/core/alerts";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { readSettings } from "../../cli/src/settings/settings.ts";
import { alertDestination } from "../../cli/src/wiring/alerts.ts";
import { type AlertGroup, messageOf } from "../../engine/src/alerts/message.ts";
import { sendJson, webServer } from "../operators/web-server.ts";
import { Stack } from "../support/stack.ts";

let stack: Stack;
beforeAll(async () => void (stack = await Stack.start({ loops: false, worker: false })));
afterAll(() => stack[Symbol.asyncDispose]());

const SITE = "https://zonda.example.com";
const GROUP: AlertGroup = {
  kind: "runFailed",
  subject: "orders",
  runId: "march",
  cause: "<!channel> & <b>co</b>",
  at: "2026-03-04T02:00:00.000Z",
  count: 1,
};
const MESSAGE = messageOf("m1", { counts: { runFailed: 3 }, groups: [GROUP] }, SITE);

function send(connection: object | undefined, to = "", message = MESSAGE) {
  const env = { ZONDA_ALERT_CONNECTION: "ops", ZONDA_ALERT_TO: to, ZONDA_CONN_OPS: JSON.stringify(connection) };
  const setup = { settings: readSettings(env), env, log: stack.engine.log };
  return alertDestination(setup, stack.engine, () => SITE)?.send(message, new AbortController().signal);
}

test("a webhook gets the message as JSON, at its whole URL and with its headers", async () => {
  const { url, received } = await webServer((response) => response.end());
  await send({ conn_type: "http", host: `${url}/hook?key=k`, extra: { "X-Key": "k2" } });
  expect(received).toMatchObject([{ method: "POST", url: "/hook?key=k", headers: { "x-key": "k2" } }]);
  expect(JSON.parse(received[0].body)).toEqual(MESSAGE);
});

test("a webhook's redirect is a failure, whose text has no secret", async () => {
  const { url, received } = await webServer((response, request) =>
    response.writeHead(302, { location: "/login" }).end(`${request.url} s3cret-value`),
  );
  const sent = send({ conn_type: "http", host: `${url}/hooks/abcdefgh`, login: "me", password: "s3cret-value" });
  await expect(sent).rejects.toThrow("The webhook answered 302 Found: *** ***");
  expect(received).toHaveLength(1);
});

test("in Slack an error's text stays text", async () => {
  const { url, received } = await webServer((response) => sendJson(response, '{"ok":true}'));
  await send({ conn_type: "slack", password: "xoxb-token", extra: { base_url: url } }, "#data");
  expect(JSON.parse(received[0].body)).toMatchObject({
    channel: "#data",
    text: `*Zonda: 3 failed runs*
• <${SITE}/dags/orders/runs/march|orders failed in march>
    &lt;!channel&gt; &amp; &lt;b&gt;co&lt;/b&gt;
And 2 more: ${SITE}`,
  });
});

test("the largest message still fits Slack's limit", async () => {
  const { url, received } = await webServer((response) => response.end("ok"));
  const large = { ...GROUP, subject: "語".repeat(200), runId: "語".repeat(200), cause: "&".repeat(500) };
  const groups = ALERT_KINDS.flatMap((kind) => Array.from({ length: 100 }, () => ({ ...large, kind })));
  const counts = Object.fromEntries(ALERT_KINDS.map((kind) => [kind, 100]));
  await send({ conn_type: "slackwebhook", password: url }, "", messageOf("m2", { counts, groups }, SITE));
  expect(JSON.parse(received[0].body).text.length).toBeLessThan(40_000);
});

test("a mail is plain text, and one refused address does not fail it for the others", async () => {
  const mails = [];
  const server = new SMTPServer({
    logger: false,
    authOptional: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onRcptTo: ({ address }, _, done) => done(address.startsWith("nobody") ? new Error("No such user") : null),
    onData: (stream, _, done) =>
      simpleParser(stream, (error, mail) => {
        mails.push(mail);
        done(error);
      }),
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const extra = { from_email: "zonda@example.test", disable_ssl: true, disable_tls: true };
  const smtp = { conn_type: "smtp", host: "127.0.0.1", port: server.server.address().port, extra };
  expect(await send(smtp, "ada@example.test, nobody@example.test")).toContain("refused nobody@example.test");
  expect(mails).toMatchObject([{ subject: MESSAGE.title, html: false, text: expect.stringContaining(GROUP.cause) }]);
});

test.each([
  [undefined, "ZONDA_ALERT_CONNECTION names no Connection"],
  [{ conn_type: "postgres" }, 'is of type "postgres". Alerts need one of'],
  [{ conn_type: "smtp" }, "Set ZONDA_ALERT_TO to the addresses"],
  [{ conn_type: "slack", password: "xoxb-token" }, "Set ZONDA_ALERT_TO to one Slack channel"],
])("%j is refused with what to do", async (connection, advice) => {
  await expect(send(connection)).rejects.toThrow(advice);
});

test("wrong settings stop the start", () => {
  expect(() => readSettings({ ZONDA_ALERT_TO: "#data" })).toThrow("needs ZONDA_ALERT_CONNECTION");
  expect(() => readSettings({ ZONDA_ALERT_CONNECTION: "https://example.com/x" })).toThrow("the id of a Connection");
});
