import { expect, test } from "vitest";
import { http } from "zonda";
import { attempt } from "./attempt.ts";
import { webServer } from "./web-server.ts";

const refusingOnce = (status: number, seconds: number) =>
  webServer((response, _, count) =>
    count > 1 ? response.end("ok") : response.writeHead(status, { "retry-after": seconds }).end(),
  );

test.each([
  ["GET", 429, 0, "success", 1, 2],
  ["GET", 500, 600, "success", 2, 2],
  ["POST", 429, 600, "success", 2, 2],
  ["POST", 503, 600, "success", 2, 2],
  ["POST", 504, 0, "failed", 1, 1],
])(
  "a %s answered %i with a Retry-After of %i is %s in attempt %i",
  async (method, status, wait, state, attempts, sent) => {
    const { url, received } = await refusingOnce(status, wait);
    expect(await attempt(http({ url, method }))).toMatchObject({ state, attempts });
    expect(received).toHaveLength(sent);
  },
);

test("a POST that was redirected may have been carried out, and is not sent again", async () => {
  const { url, received } = await webServer((response, { method }) =>
    response.writeHead(method === "POST" ? 303 : 429, { location: "/result", "retry-after": 0 }).end(),
  );
  expect(await attempt(http({ url, json: {} }))).toMatchObject({ state: "failed", error: { status: 429 } });
  expect(received).toHaveLength(2);
});

test("a body can catch the refusal, and ask for the retry itself", async () => {
  const { url } = await refusingOnce(429, 600);
  const ended = await attempt(({ call, retryAt }) =>
    call(http({ url })).catch((error) => retryAt(error.retryAt, error)),
  );
  expect(ended).toMatchObject({ output: "ok", attempts: 2 });
});
