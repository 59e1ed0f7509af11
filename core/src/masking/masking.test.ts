import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shortText } from "../errors/failure.ts";
import { LIMITS } from "../limits.ts";
import { parseConnection } from "../secrets/connection.ts";
import { holdsSecret, secretsOfConnection } from "../secrets/connection-secrets.ts";
import { withoutSecretFields } from "../secrets/secret-fields.ts";
import { escapesOf, LONGEST_ESCAPE } from "./escapes.ts";
import { MaskedStream } from "./masked-stream.ts";
import { Masker } from "./masker.ts";
import { renderedJson } from "./rendered.ts";
import { maskOutcome } from "./report.ts";
import { secretsIn } from "./sensitive.ts";
import { maskValue, secretsHeldBy } from "./values.ts";

const SECRET = `p@ss 'w/rd" \\ é🔑<&>\t!`;
const PEM = `-----BEGIN KEY-----\n${"MIIEvQIBADANBgkq".repeat(4)}\n${"hkiG9w0BAQEFAASC".repeat(4)}\n-----END KEY-----\n`;
const seeded = { seed: 4, numRuns: 300 };

describe("text", () => {
  test.each<[string, (text: string) => string]>([
    ["as it is", (text) => text],
    ["JSON", (text) => JSON.stringify({ a: [text] })],
    ["JSON in JSON", (text) => JSON.stringify(JSON.stringify(text))],
    ["util.inspect", (text) => inspect({ a: `${text}\`` })],
    ["JSON in util.inspect", (text) => inspect({ body: JSON.stringify(text) })],
    ["a URL's component", encodeURIComponent],
    ["a form", (text) => new URLSearchParams({ a: text }).toString()],
    ["JSON in a form", (text) => new URLSearchParams({ a: JSON.stringify(text) }).toString()],
    ["a URL's password", (text) => Object.assign(new URL("http://me@host"), { password: text }).href],
    [
      "a URL's path, query and fragment",
      (text) => ["/", "?", "#"].map((at) => new URL(`http://h${at}${text}`).href).join(),
    ],
    ["a URL that keeps some marks", (text) => encodeURIComponent(text).replace(/%2F|%40/g, decodeURIComponent)],
    ["base64 in a URL", (text) => encodeURIComponent(Buffer.from(text).toString("base64"))],
    ["printf %q", () => String.raw`$'p@ss \'w/rd" \\ \303\251\360\237\224\221<&>\t!'`],
    ["backslashes before its marks", (text) => text.replace(/\W/gu, "\\$&")],
    ["Python's ascii()", () => String.raw`'p@ss \'w/rd" \\ \xe9\U0001f511<&>\t!'`],
    ["Python's bytes", () => String.raw`b'p@ss \'w/rd" \\ \xc3\xa9\xf0\x9f\x94\x91<&>\t!'`],
    ["base64", (text) => Buffer.from(text).toString("base64")],
  ])("a secret is masked in %s", (_, write) => {
    const masked = new Masker([SECRET]).mask(`(${write(SECRET)})`);
    expect(masked).toContain("***");
    expect(masked).not.toMatch(/ss|rd|cEBz/);
  });

  test("Basic authentication is masked, under the connection's login or another", () => {
    const masker = new Masker(secretsOfConnection(parseConnection("c", "http://me:correct-horse@host")));
    expect(masker.mask(`Basic ${btoa("me:correct-horse")}.`)).toBe("Basic ***.");
    for (const login of ["a", "ab", "abc"]) {
      expect(masker.mask(btoa(`${login}:correct-horse`))).toMatch(/^\w{3,6}\*\*\*[\w=]{0,3}$/);
    }
  });

  test("a secret of many lines is masked whole, indented, with CRLF and as util.inspect breaks it up", () => {
    const masker = new Masker([PEM]);
    expect(masker.mask(`a ${PEM}b`)).toBe("a ***\nb");
    for (const text of [PEM.replaceAll("\n", "\r\n  "), inspect({ key: PEM })]) {
      expect(masker.mask(text)).not.toMatch(/MIIE|hkiG/);
    }
  });

  test("secrets that overlap leave nothing of either, and a very short one is left alone", () => {
    expect(new Masker(["abcdef", "defghi", "on"]).mask("on abcdefghi.")).toBe("on ***.");
  });

  test("what a runner cut in the middle of a secret shows none of it", () => {
    const masker = new Masker(["correct-horse"]);
    for (let kept = 1; kept < 13; kept++) {
      const filler = "x".repeat(LIMITS.failureChars - kept);
      const failure = { name: "Error", message: shortText(`${filler}correct-horse`) };
      const { message } = (maskOutcome({ type: "failure", failure }, masker) as { failure: Error }).failure;
      expect(message.slice(filler.length)).toMatch(/^\*+…$/);
    }
    expect(masker.mask(`"correct-ho"... is not valid JSON`)).toBe(`"***"... is not valid JSON`);
    expect(masker.mask("Loading the music…")).toBe("Loading the music…");
  });
});

test("a long start of a secret is masked, and so is a shorter one before three dots", () => {
  const token = "tok_0123456789abcdefghijklmnopqrstuvwxyz".repeat(3);
  const masker = new Masker([token]);
  expect(masker.mask(`Failing row contains (${token.slice(0, 64)}..., null).`)).toBe(
    "Failing row contains (***..., null).",
  );
  expect(masker.mask(`${token.slice(0, 24)} ${token.slice(0, 9)}... tok_0... tok_01234`)).toBe(
    "*** ***... tok_0... tok_01234",
  );
});

describe("a log", () => {
  test("hides a secret whose characters are each escaped in their own way, wherever it is split", () => {
    const spelled = fc.tuple(...Array.from(SECRET, (each) => fc.constantFrom(...escapesOf(each))));
    const masker = new Masker([SECRET]);
    fc.assert(
      fc.property(spelled, fc.nat(60), (escapes, at) => {
        const [text, stream] = [`(${escapes.join("")})`, new MaskedStream(masker)];
        expect(stream.write(text.slice(0, at)) + stream.write(text.slice(at)) + stream.end()).toBe("(***)");
        expect(Math.max(...escapes.map(({ length }) => length))).toBeLessThanOrEqual(LONGEST_ESCAPE);
      }),
      seeded,
    );
  });

  test("is masked alike wherever its writes are split", () => {
    const word = (minLength: number) => fc.string({ unit: fc.constantFrom("a", "b", "\n"), minLength, maxLength: 7 });
    fc.assert(
      fc.property(fc.array(word(4), { maxLength: 3 }), fc.array(word(0), { size: "medium" }), (secrets, writes) => {
        const masker = new Masker(secrets);
        const stream = new MaskedStream(masker);
        const log = writes.map((part) => stream.write(part)).join("") + stream.end();
        expect(log).toBe(masker.mask(writes.join("")));
        for (const secret of secrets.filter((each) => each.trim().length >= 4)) expect(log).not.toContain(secret);
      }),
      seeded,
    );
  });

  test("hides a long secret that is written a character at a time", () => {
    const secret = Array.from({ length: 300 }, (_, at) => `${at}🔑`).join("");
    const stream = new MaskedStream(new Masker([secret]));
    expect(Array.from(`(${secret})`, (each) => stream.write(each)).join("")).toBe("(***)");
  });

  test("is held back only where a secret may be under way", () => {
    const stream = new MaskedStream(new Masker(["hunter2", PEM]));
    expect(["a line\n", "50%", " hunt", "ing\n", "hun"].map((part) => stream.write(part))).toEqual([
      "a line\n",
      "50%",
      " ",
      "hunting\n",
      "",
    ]);
    expect(stream.end()).toBe("hun");
  });
});

describe("what counts as a secret", () => {
  test("JSON inside a string, and the token of a header", () => {
    const found = secretsIn({ body: '{"password": "inner-one"}', headers: { Authorization: "Bearer abcdef" } });
    expect(found).toEqual(["inner-one", "Bearer abcdef", "abcdef"]);
  });

  test("the password or token in a URL, whatever its name", () => {
    const url = "postgres://etl:p%40ss-word@db.test:5432/app";
    expect(secretsIn(url)).toEqual(["p%40ss-word", "p@ss-word"]);
    expect(secretsIn(["redis://:a/b#c@h", "jdbc:mysql://h/db?user=me&password=hunter2"])).toEqual(["a/b#c", "hunter2"]);
    expect(secretsIn(["http://h:80/a@b", "ssh://git@h", "http://[::1]:80/@me", "http://h?max_tokens=99"])).toEqual([]);
  });

  test("an extra's pwd, key and auth, though elsewhere a key is no secret", () => {
    const extra = `{"PWD": "one1", "key": "two2", "auth": ["three"], "sshKey": "four", "author": "ada", "auth_type": "ldap"}`;
    const secrets = secretsOfConnection(parseConnection("c", `{"conn_type": "odbc", "extra": ${extra}}`));
    expect(secrets.slice(0, -1)).toEqual(["one1", "two2", "three", "four"]);
    expect(withoutSecretFields(extra).paths).toEqual(["PWD", "key", "auth", "sshKey"]);
    expect(holdsSecret({ extra: `{"key": "two2"}` })).toBe(true);
    expect(secretsIn({ key: "orders.csv" })).toEqual([]);
  });

  test("a webhook's path, which a host may not hold", () => {
    const path = "T0001/B0002/Xy7Zq9Lm3Np5";
    const url = `https://hooks.slack.com/services/${path}`;
    const given = (fields: object) => parseConnection("c", JSON.stringify({ conn_type: "slackwebhook", ...fields }));
    for (const password of [url, `/${path}`, `http://proxy.test/${path}`]) {
      const masker = new Masker(secretsOfConnection(given({ password })));
      expect(masker.mask(`POST /${path}, or Xy7Zq9Lm3Np5`)).toBe(`POST ${password[0] === "/" ? "" : "/"}***, or ***`);
    }
    expect(() => given({ host: url })).toThrow("Give the URL as the password");
    expect(() => parseConnection("c", `http://${url}`)).toThrow("Give the URL as the password");
    expect(given({ host: "hooks.slack.com/services", password: path }).password).toBe(path);
  });

  test("a connection's URI, only if there is a secret in it", () => {
    expect(secretsOfConnection(parseConnection("c", "http://me@api.test?timeout=5"))).toEqual([]);
    const connection = parseConnection("c", "postgres://me:pw@db.test/app");
    expect(new Masker(secretsOfConnection(connection)).mask(connection.uri)).toBe("postgres://***");
  });
});

describe("a value", () => {
  const masker = new Masker(["hunter2", "12345678", "unused"]);
  const at = new Date(0);
  const value = {
    list: [new Set(["a hunter2"])],
    map: new Map([["hunter2", 12345678]]),
    bytes: Buffer.from("hunter2"),
    at,
  };

  test("is masked at any depth, and keeps its shape", () => {
    const masked = { list: [new Set(["a ***"])], map: new Map([["***", "***"]]), bytes: Buffer.from("***"), at };
    expect(maskValue(value, masker)).toEqual(masked);
    expect(secretsHeldBy(value, masker)).toEqual(["hunter2", "12345678"]);
  });

  test("as rendered fields is masked first, then formatted, then cut", () => {
    const secret = "a secret with spaces";
    const script = `${"x".repeat(LIMITS.renderedChars / 4 - 5)}${secret}${"y".repeat(1_000_000)}`;
    const fields = {
      script,
      deep: { password: "pw", max_tokens: 100 },
      rows: Array.from({ length: 100_000 }, () => 1),
    };
    const json = renderedJson(fields, new Masker([secret]));
    expect(json.length).toBeLessThan(LIMITS.renderedChars + 100);
    const shown = JSON.parse(json);
    expect([shown.script.slice(-7), shown.deep, shown.rows.at(-1)]).toEqual([
      "x***yy…",
      { password: "***", max_tokens: 100 },
      "…",
    ]);
  });
});
