import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { checkSignature, SCHEMES } from "./signatures.ts";

function check(name, secret, headers, body, seconds = 0) {
  const scheme = SCHEMES[name];
  return checkSignature(scheme, [scheme.keyOf(secret)], { headers, body: Buffer.from(body) }, new Date(seconds * 1000));
}

test("the sample in GitHub's documentation is right, and only for its body", () => {
  const headers = { "x-hub-signature-256": "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17" };
  expect(check("github", "It's a Secret to Everybody", headers, "Hello, World!")).toBe("right");
  expect(check("github", "It's a Secret to Everybody", headers, "Hello, World!\n")).toBe("wrong");
});

test("the sample of Standard Webhooks is right among other signatures, for five minutes either way", () => {
  const [secret, body, time] = ["whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", '{"test": 2432232314}', 1614265330];
  const headers = {
    "webhook-id": "msg_p5jXN8AQM9LWM0D4loKWxJek",
    "webhook-timestamp": String(time),
    "webhook-signature": "v1,short v1a,other v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=",
  };
  const verdicts = [-301, -300, 0, 300, 301].map((offset) => check("standard", secret, headers, body, time + offset));
  expect(verdicts).toEqual(["stale", "right", "right", "right", "stale"]);
  expect(check("standard", secret.slice("whsec_".length), headers, body, time)).toBe("right");
  expect(check("standard", secret, { ...headers, "webhook-id": "msg_other" }, body, time)).toBe("wrong");
});

test("a secret of Standard Webhooks that is not base64 gives no key", () => {
  for (const secret of ["whsec_", "whsec_!!ab", "a pass phrase"])
    expect(SCHEMES.standard.keyOf(secret)).toHaveLength(0);
});

test("Stripe's secret is used whole, only v1 counts, and the time must be a number", () => {
  const hmac = (text) => createHmac("sha256", "whsec_abcd").update(text).digest("hex");
  const verdict = (header) => check("stripe", "whsec_abcd", { "stripe-signature": header }, "{}", 100);
  expect(verdict(`t=100,v1=00,v1=${hmac("100.{}")},v0=11`)).toBe("right");
  expect(verdict(`t=100,v0=${hmac("100.{}")}`)).toBe("wrong");
  expect(verdict(`t=101,v1=${hmac("100.{}")}`)).toBe("wrong");
  expect(verdict(`t=soon,v1=${hmac("soon.{}")}`)).toBe("wrong");
  expect(verdict(`v1=${hmac(".{}")}`)).toBe("wrong");
});
