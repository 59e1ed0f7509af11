import { once } from "node:events";
import { parseConnection } from "@zonda/core/secrets";
import { testServiceConnection } from "@zonda/operators/test-services";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test } from "vitest";
import { email, text } from "zonda";
import { attempt, lastTask, outputOf } from "./attempt.ts";
import { sendJson, webServer } from "./web-server.ts";

/** Its certificate is the self-signed one that comes with smtp-server. */
async function mailServer(options = {}) {
  const mails = [];
  const logins = [];
  const server = new SMTPServer({
    logger: false,
    disableReverseLookup: true,
    allowInsecureAuth: true,
    closeTimeout: 1,
    onAuth({ username, password }, { secure }, done) {
      logins.push({ password, secure });
      done(password === "pw" ? null : new Error("Wrong password"), { user: username });
    },
    onRcptTo: ({ address }, _, done) => done(address.startsWith("nobody") ? new Error("No such user") : null),
    onData(stream, { envelope }, done) {
      simpleParser(stream, (error, mail) => {
        mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
        done(error);
      });
    },
    ...options,
  });
  server.on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const fields = (extra = {}) => ({
    conn_type: "smtp",
    host: "127.0.0.1",
    port: server.server.address().port,
    login: "ada",
    password: "pw",
    extra: { from_email: "Zonda <zonda@example.test>", disable_ssl: true, ssl_context: "none", ...extra },
  });
  return { mails, logins, fields, through: (extra = {}) => ({ connections: { m: fields(extra) } }) };
}

const NOTE = { to: ["a@example.test"], subject: "Hi", text: "Hello" };
const note = email("m", NOTE);

test("a mail arrives whole, over STARTTLS", async () => {
  const { mails, logins, through } = await mailServer();
  const mail = { to: ['"Doe, Zoë" <z@example.test>'], cc: ["c@example.test"], bcc: ["b@example.test"] };
  await outputOf(email("m", { ...mail, subject: "Größe", text: "a\n.\nb <é>", html: "<b>é</b>" }), through());
  expect(logins).toEqual([{ password: "pw", secure: true }]);
  expect(mails).toMatchObject([
    {
      from: { value: [{ name: "Zonda", address: "zonda@example.test" }] },
      to: { value: [{ name: "Doe, Zoë" }] },
      recipients: ["z@example.test", "c@example.test", "b@example.test"],
      subject: "Größe",
      text: "a\n.\nb <é>",
      html: "<b>é</b>",
    },
  ]);
  expect(mails[0].headers.has("bcc")).toBe(false);
});

test("by default the session begins with TLS, and the certificate is checked", async () => {
  const { logins, through } = await mailServer({ secure: true });
  await expect(outputOf(note, through({ disable_ssl: undefined, ssl_context: undefined }))).rejects.toThrow(
    "certificate",
  );
  expect(logins).toEqual([]);
  await outputOf(note, through({ disable_ssl: "False" }));
  expect(logins).toEqual([{ password: "pw", secure: true }]);
});

test("the password is sent in the clear only if the connection says so", async () => {
  const { logins, through } = await mailServer({ disabledCommands: ["STARTTLS"] });
  await expect(outputOf(note, through())).rejects.toThrow('set the extra "disable_tls"');
  await expect(outputOf(note, through({ disable_ssl: false }))).rejects.toThrow('set the extra "disable_ssl"');
  expect(logins).toEqual([]);
  await outputOf(note, through({ disable_tls: "True" }));
  expect(logins).toEqual([{ password: "pw", secure: false }]);
});

test("values in HTML are escaped", async () => {
  const { mails, through } = await mailServer();
  const send = (html) => outputOf(email("m", { ...NOTE, html }), through());
  const value = `<i a="b" c='d'>&`;
  const escaped = "&lt;i a=&quot;b&quot; c=&#39;d&#39;&gt;&amp;";
  await send(text`<style>p {}</style><a href="${"https://a.test/?a&b"}" title='${value}'>${text`<b>${value}</b>`}</a>`);
  expect(mails[0].html).toBe(
    `<style>p {}</style><a href="https://a.test/?a&amp;b" title='${escaped}'><b>${escaped}</b></a>`,
  );
  await expect(send(text`<a href="${" Java\nScript:a()"}">a</a>`)).rejects.toThrow("not an http");
});

test.each([
  (v) => text`<a href=${v}>`,
  (v) => text`<a ${v}>`,
  (v) => text`<${v}>`,
  (v) => text`<p style="color: ${v}">`,
  (v) => text`<p onclick="${v}">`,
  (v) => text`<style>${v}</style>`,
  (v) => text`<!-- ${v} -->`,
])("a hole that escaping can't guard is a load error (%#)", async (html) => {
  await expect(lastTask((d) => d.task("t", email("m", { ...NOTE, html: html(d.run.ds) })))).rejects.toThrow(
    "html has a hole in",
  );
});

test("HTML from a Ref is sent only as rawHtml", async () => {
  const { mails, through } = await mailServer();
  const send = (choose) =>
    lastTask((d) => {
      const made = d.task("made", () => ({ ...NOTE, html: "<b>a</b>" }));
      return d.task("t", email("m", choose(made.output)));
    }, through().connections);
  await expect(send(({ html }) => ({ ...NOTE, html }))).rejects.toThrow(/html comes from a Ref.*rawHtml/);
  expect((await send((mail) => mail)).error.message).toMatch(/html comes from a Ref.*rawHtml/);
  await send(({ html }) => ({ ...NOTE, rawHtml: html }));
  expect(mails.map(({ html }) => html)).toEqual(["<b>a</b>"]);
});

test("a value adds no header and no recipient", async () => {
  const { mails, through } = await mailServer();
  await outputOf(email("m", { ...NOTE, subject: text`Hi ${"x\r\nBcc: e@example.test"}` }), through());
  for (const address of [
    "a@example.test\r\nBcc: e@example.test",
    "a@example.test, e@example.test",
    "g: e@example.test;",
    "ada",
  ]) {
    await expect(outputOf(email("m", { ...NOTE, to: [address] }), through())).rejects.toThrow(
      "to[0] must be one address",
    );
  }
  expect(mails).toMatchObject([{ subject: "Hi x Bcc: e@example.test", recipients: ["a@example.test"] }]);
});

test("a refused recipient fails the task, and the others get no second copy", async () => {
  const { mails, through } = await mailServer();
  const send = (...to) => attempt(email("m", { ...NOTE, to }), { ...through(), retries: 1 });
  expect(await send("a@example.test", "nobody@example.test")).toMatchObject({
    state: "failed",
    attempts: 1,
    error: { message: expect.stringContaining("nobody@example.test (550 No such user)") },
  });
  expect(await send("nobody@example.test")).toMatchObject({ state: "failed", attempts: 2 });
  expect(mails).toHaveLength(1);
});

test("an abort cuts the session", async () => {
  const stop = new AbortController();
  let closed;
  const { fields } = await mailServer({
    onAuth: () => stop.abort(new Error("stopped")),
    onClose: () => (closed = true),
  });
  await expect(testServiceConnection(parseConnection("m", JSON.stringify(fields())), stop.signal)).rejects.toThrow(
    "stopped",
  );
  await expect.poll(() => closed).toBe(true);
});

test("testing a connection logs in, and sends nothing", async () => {
  const { mails, fields } = await mailServer();
  const tested = (password: string) =>
    testServiceConnection(
      parseConnection("m", JSON.stringify({ ...fields(), password })),
      new AbortController().signal,
    );
  await tested("pw");
  await expect(tested("other")).rejects.toThrow("Wrong password");
  expect(mails).toEqual([]);
});

/** It takes one token, by XOAUTH2 alone. */
async function oauthServer() {
  const users = [];
  const server = await mailServer({
    authMethods: ["XOAUTH2"],
    onAuth({ username, accessToken }, _, done) {
      users.push(username);
      done(null, accessToken === "good" ? { user: username } : { data: { status: "401", schemes: "bearer" } });
    },
  });
  return { ...server, users, through: (extra) => server.through({ auth_type: "oauth2", ...extra }) };
}

test("OAuth 2 signs in with a given token, and a wrong one sends nothing", async () => {
  const { mails, users, through } = await oauthServer();
  await outputOf(note, through({ access_token: "good" }));
  expect(users).toEqual(["ada"]);
  await expect(outputOf(note, through({ access_token: "expired" }))).rejects.toThrow(/Invalid login/);
  await expect(outputOf(note, through({}))).rejects.toThrow('needs the extra "access_token"');
  expect(mails).toHaveLength(1);
});

test("OAuth 2 asks for a token with the client's credentials, or with a refresh token", async () => {
  const { mails, through } = await oauthServer();
  const { url, received } = await webServer((response, { body }) => {
    if (!body.includes("wrong")) return sendJson(response, '{"access_token": "good"}');
    return response.writeHead(401).end('{"error": "invalid_client", "error_description": "Bad secret"}');
  });
  const client = { client_id: "id", client_secret: "s&=" };
  const send = (extra = {}) => outputOf(note, through({ ...client, token_endpoint: url, ...extra }));
  await send();
  await send({ refresh_token: "again" });
  expect(received.map(({ body }) => Object.fromEntries(new URLSearchParams(body)))).toEqual([
    { ...client, grant_type: "client_credentials", scope: "https://outlook.office.com/.default" },
    { ...client, grant_type: "refresh_token", refresh_token: "again" },
  ]);
  await expect(send({ client_secret: "wrong" })).rejects.toThrow("401 and no token: invalid_client: Bad secret");
  await expect(send({ token_endpoint: url.replace("//", "//a:b@") })).rejects.toThrow("must be an https URL");
  expect(mails).toHaveLength(2);
});
