import { PutObjectAclCommand } from "@aws-sdk/client-s3";
import { parseConnection } from "@zonda/core/secrets";
import { testS3Connection } from "@zonda/operators/s3-client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { s3Get, s3Put } from "zonda/s3";
import { webServer } from "../operators/web-server.ts";
import { runTask } from "../sql/harness.ts";
import { startS3, type TestS3 } from "../support/s3.ts";

process.env.AWS_EC2_METADATA_DISABLED = "true";

let s3: TestS3;
beforeAll(async () => void (s3 = await startS3()));
afterAll(() => s3?.stop());

const ROLE = "arn:aws:iam::123456789012:role/loader";
const at = (key: string) => ({ connection: "lake", bucket: "lake", key });
const aws = (extra: object) => JSON.stringify({ conn_type: "aws", extra });
const keys = { aws_access_key_id: "own-key", aws_secret_access_key: "own-secret" };

/** Passes requests on to Moto, and keeps them and their answers. */
async function watched() {
  const answers: string[] = [];
  const server = await webServer(async (response, { url, method, headers, body }) => {
    const answer = await fetch(s3.url + url, { method, headers, body: body || undefined });
    answers.push(await answer.text());
    response.writeHead(answer.status).end(answers.at(-1));
  });
  return { ...server, answers };
}

test("a role is assumed with the connection's keys, and S3 gets only the role's", async () => {
  await runTask({ lake: s3.connection }, s3Put({ ...at("a"), body: "hello" }));
  const [sts, store] = [await watched(), await watched()];
  const lake = aws({
    session_kwargs: keys,
    role_arn: ROLE,
    assume_role_method: "assume_role",
    assume_role_kwargs: { ExternalId: "agreed", DurationSeconds: 1800 },
    endpoint_url: store.url,
    service_config: { sts: { endpoint_url: sts.url } },
  });
  expect(await runTask({ lake }, s3Get(at("a")))).toBe("hello");
  expect(sts.received.map(({ body }) => Object.fromEntries(new URLSearchParams(body)))).toMatchObject([
    {
      Action: "AssumeRole",
      RoleArn: ROLE,
      RoleSessionName: "Airflow_lake",
      ExternalId: "agreed",
      DurationSeconds: "1800",
    },
  ]);
  expect(sts.received[0].headers.authorization).toContain("Credential=own-key/");
  const given = (name: string) => new RegExp(`<${name}>(.*?)<`).exec(sts.answers[0])[1];
  expect(store.received[0].headers).toMatchObject({
    authorization: expect.stringContaining(`Credential=${given("AccessKeyId")}/`),
    "x-amz-security-token": given("SessionToken"),
  });
});

test("a role that is refused fails the task and the connection's test, and S3 is not asked", async () => {
  const store = await watched();
  const sts = await webServer((response) =>
    response
      .writeHead(403)
      .end("<ErrorResponse><Error><Code>AccessDenied</Code><Message>Not this role</Message></Error></ErrorResponse>"),
  );
  const lake = aws({
    ...keys,
    role_arn: ROLE,
    endpoint_url: store.url,
    service_config: { sts: { endpoint_url: sts.url } },
  });
  await expect(runTask({ lake }, s3Get(at("a")))).rejects.toThrow("Not this role");
  await expect(testS3Connection(parseConnection("lake", lake), new AbortController().signal)).rejects.toThrow(
    "Not this role",
  );
  expect(store.received).toEqual([]);
});

test("unsigned access reads a public object with no keys, and not a private one", async () => {
  await runTask({ lake: s3.connection }, s3Put({ ...at("open"), body: "for all" }));
  await runTask({ lake: s3.connection }, s3Put({ ...at("closed"), body: "for us" }));
  await s3.client.send(new PutObjectAclCommand({ Bucket: "lake", Key: "open", ACL: "public-read" }));
  const store = await watched();
  const lake = aws({ endpoint_url: store.url, config_kwargs: { signature_version: "unsigned" } });
  expect(await runTask({ lake }, s3Get(at("open")))).toBe("for all");
  await expect(runTask({ lake }, s3Get(at("closed")))).rejects.toThrow("closed");
  expect(store.received.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});
