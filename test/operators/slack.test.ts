import { parseConnection } from "@zonda/core/secrets";
import { testServiceConnection } from "@zonda/operators/test-services";
import { expect, test } from "vitest";
import { slack, text } from "zonda";
import { attempt, lastTask, outputOf } from "./attempt.ts";
import { sendJson, webServer } from "./web-server.ts";

const bot = (url: string) => ({ conn_type: "slack", password: "xoxb-1", extra: { base_url: `${url}/api/` } });
const through = (s: object) => ({ connections: { s } });
const accepting = () => webServer((response) => sendJson(response, '{"ok":true}'));
const hello = slack("s", { channel: "#data", text: "<!here> *hello*" });
const tested = (fields: object) =>
  testServiceConnection(parseConnection("s", JSON.stringify(fields)), new AbortController().signal);

test("a bot token posts the author's markup as it is, with automatic links off", async () => {
  const { url, received } = await accepting();
  await outputOf(hello, through(bot(url)));
  expect(received).toMatchObject([{ url: "/api/chat.postMessage", headers: { authorization: "Bearer xoxb-1" } }]);
  const sent = { channel: "#data", text: "<!here> *hello*", parse: "none", unfurl_links: false, unfurl_media: false };
  expect(JSON.parse(received[0].body)).toEqual(sent);
  await expect(outputOf(slack("s", { text: "a" }), through(bot(url)))).rejects.toThrow("channel is required");
});

test("a webhook is a whole URL or a path, and no error shows it", async () => {
  const { url, port, received } = await webServer((response, _, count) =>
    count < 3 ? response.end("ok") : response.writeHead(410).end("channel_is_archived"),
  );
  const whole = { conn_type: "slackwebhook", password: `${url}/services/T/B/s3cret` };
  await outputOf(hello, through(whole));
  await outputOf(
    hello,
    through({ ...whole, password: "T/B/s3cret", host: "127.0.0.1/services", port, schema: "http" }),
  );
  expect(received.map(({ url }) => url)).toEqual(["/services/T/B/s3cret", "/services/T/B/s3cret"]);
  expect((await attempt(hello, through(whole))).error.message).toBe("Slack answered 410 Gone: channel_is_archived");
});

test("a value can't make a mention or a link", async () => {
  const { url, received } = await accepting();
  const post = (message) => outputOf(slack("s", { channel: "c", text: message }), through(bot(url)));
  await post(text`${"<!channel> & <https://a.test|b>"} <${"https://a.test/?a&b|c"}|${"x|y>"}> <@${"U1"}>`);
  await lastTask((d) => d.task("t", slack("s", { channel: "c", text: d.task("a", () => "<@U1>").output })), {
    s: bot(url),
  });
  await expect(post(text`<${"!channel"}|run>`)).rejects.toThrow("must be an http or https URL");
  expect(received.map(({ body }) => JSON.parse(body).text)).toEqual([
    "&lt;!channel&gt; &amp; &lt;https://a.test|b&gt; <https://a.test/?a&amp;b%7Cc|x|y&gt;> <@U1>",
    "&lt;@U1&gt;",
  ]);
});

test("a message that Slack would cut is refused", async () => {
  const { url, received } = await accepting();
  const post = (length: number) => outputOf(slack("s", { channel: "c", text: "a".repeat(length) }), through(bot(url)));
  await post(40_000);
  await expect(post(40_001)).rejects.toThrow("limit of 40000 characters");
  expect(received).toHaveLength(1);
});

test.each([
  [
    "ok: false",
    (response) => sendJson(response, '{"ok":false,"error":"not_in_channel"}'),
    "not_in_channel. Invite the app",
  ],
  ["a 500", (response) => response.writeHead(500).end("oops"), "500 Internal Server Error: oops"],
  ["a redirect", (response) => response.writeHead(307, { location: "/" }).end(), "307"],
  ["a cut connection", (response) => response.destroy(), "The request to Slack failed"],
])("after %s the task fails, and nothing is sent again", async (_, answer, message) => {
  const { url, received } = await webServer(answer);
  await expect(outputOf(hello, through(bot(url)))).rejects.toThrow(message);
  expect(received).toHaveLength(1);
});

test("after a 429 it waits as long as it is told, unless it is stopped", async () => {
  const times = [];
  const { url } = await webServer((response, _, count) => {
    times.push(performance.now());
    if (count === 2) sendJson(response, '{"ok":true}');
    else response.writeHead(429, { "retry-after": count === 1 ? 1 : 170 }).end();
  });
  await outputOf(hello, through(bot(url)));
  expect(times).toHaveLength(2);
  expect(times[1] - times[0]).toBeGreaterThan(990);
  expect((await attempt(hello, { ...through(bot(url)), timeout: "500ms" })).error.name).toBe("TimeoutError");
});

test.each([
  [3600, 1],
  [0, 10],
])("a rate limit that asks for %i s ends the attempt after %i tries, and spends no retry", async (seconds, tries) => {
  const { url, received } = await webServer((response, _, count) => {
    if (count > tries) sendJson(response, '{"ok":true}');
    else response.writeHead(429, { "retry-after": seconds }).end();
  });
  expect(await attempt(hello, through(bot(url)))).toMatchObject({ state: "success", attempts: 2 });
  expect(received).toHaveLength(tries + 1);
});

test("testing a connection posts no message", async () => {
  const { url, received } = await webServer((response, { url }) => {
    if (url === "/api/auth.test") sendJson(response, '{"ok":false,"error":"invalid_auth"}');
    else response.writeHead(url === "/live" ? 400 : 404).end(url === "/live" ? "no_text" : "no_service");
  });
  await expect(tested(bot(url))).rejects.toThrow("invalid_auth");
  await tested({ conn_type: "slackwebhook", password: `${url}/live` });
  await expect(tested({ conn_type: "slackwebhook", password: `${url}/dead` })).rejects.toThrow("no_service");
  expect(received.map(({ body }) => body)).toEqual(["{}", "{}", "{}"]);
});
