import { parseConnection } from "@zonda/core/secrets";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { clientConfig } from "../../operators/src/s3/client-config.ts";
import { FORMATS } from "../../operators/src/s3/formats.ts";
import { matchesWildcard } from "../../operators/src/s3/wildcard.ts";

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
const configOf = (fields) => clientConfig(parseConnection("lake", JSON.stringify({ conn_type: "aws", ...fields })));

test("CSV gives back any text, and tells NULL from an empty string", () => {
  const field = fc.option(textOf('"', ",", "\n", "\r", " ", "\\", "N", "é"));
  const cast = (value, { quoting }) => (value === "" && !quoting ? null : value);
  const property = fc.property(fc.array(fc.tuple(field, field)), (rows) => {
    expect(parse(rows.map((row) => FORMATS.csv.line(row, [])).join(""), { cast })).toEqual(rows);
  });
  fc.assert(property, { seed: 1 });
});

test("a wildcard matches what its regular expression would", () => {
  const property = fc.property(textOf("a", "/", "*", "?"), textOf("a", "/", "*", "😀"), (wildcard, key) => {
    const expression = new RegExp(`^${wildcard.replaceAll("?", ".").replaceAll("*", ".*")}$`, "u");
    expect(matchesWildcard(wildcard, key)).toBe(expression.test(key));
  });
  fc.assert(property, { seed: 1, numRuns: 1_000 });
});

test("an aws connection's fields are read as Airflow names them", async () => {
  const extra = { region_name: "eu-west-1", aws_session_token: "t", endpoint_url: "https://127.0.0.1:1" };
  expect(await configOf({ login: "id", password: "secret", extra })).toMatchObject({
    endpoint: "https://127.0.0.1:1",
    region: "eu-west-1",
    forcePathStyle: true,
    credentials: { accessKeyId: "id", secretAccessKey: "secret", sessionToken: "t" },
    requestHandler: { httpsAgent: { options: { rejectUnauthorized: true } } },
  });
});

test.each([
  [{ conn_type: "postgres" }, 'needs "aws"'],
  [{ login: "id" }, "or neither"],
  [{ host: "127.0.0.1" }, "endpoint_url"],
  [{ extra: { endpoint_url: "127.0.0.1:9000" } }, "http://"],
  [{ extra: { role_arn: "arn:aws:iam::1:role/r", assume_role_method: "assume_role_with_saml" } }, "assume_role_method"],
  [{ extra: { role_arn: "arn:aws:iam::1:role/r", assume_role_kwargs: { SerialNumber: "1" } } }, "multi-factor"],
  [{ extra: { endpoint: "http://127.0.0.1:1" } }, '"endpoint", which'],
  [{ extra: { config_kwargs: { proxies: { https: "proxy.test" } } } }, '"config_kwargs.proxies"'],
  [{ extra: { config_kwargs: { signature_version: "s3" } } }, "s3v4"],
])("the connection %j is refused", async (fields, message) => {
  await expect(configOf(fields)).rejects.toThrow(message);
});
