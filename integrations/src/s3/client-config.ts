import { readFile } from "node:fs/promises";
import { Agent } from "node:https";
import type { S3ClientConfig } from "@aws-sdk/client-s3";
import type { Connection } from "zonda";

/** What to make an `S3Client` with, from Airflow's `aws` connection. With no keys, the SDK finds the worker's own. */
export async function clientConfig(connection: Connection): Promise<S3ClientConfig> {
  const refusal = (why: string): Error => new Error(`The connection "${connection.id}" ${why}`);
  function extra(...path: string[]): string | undefined {
    const value = path.reduce<unknown>((parent, name) => Reflect.get(Object(parent), name), connection.extra);
    if (value == null || value === "") return undefined;
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") return String(value);
    throw refusal(`needs text in its extra "${path.join(".")}".`);
  }

  if (connection.type !== "aws") throw refusal(`has the type "${connection.type}", and S3 needs "aws".`);
  // To pass over either would send the request as someone else, or to somewhere else.
  if (extra("role_arn"))
    throw refusal('has "role_arn". Put the role in an AWS profile, and name it in "profile_name".');
  const endpoint = extra("service_config", "s3", "endpoint_url") ?? extra("endpoint_url");
  if (!endpoint && (connection.host || extra("host"))) {
    throw refusal('has a host. Put the server\'s URL in the extra "endpoint_url", or remove the host to use AWS.');
  }
  if (endpoint && !/^https?:\/\//i.test(endpoint)) throw refusal('needs http:// or https:// in its "endpoint_url".');

  const accessKeyId = connection.login || extra("aws_access_key_id");
  const secretAccessKey = connection.password || extra("aws_secret_access_key");
  if (!accessKeyId !== !secretAccessKey) throw refusal("needs both an access key's id and its secret, or neither.");
  const sessionToken = extra("aws_session_token");

  const style = extra("config_kwargs", "s3", "addressing_style");
  const verify = extra("verify") ?? "true";
  const ca = /^(true|false)$/i.test(verify) ? undefined : await readFile(verify);
  return {
    endpoint,
    region: extra("region_name") ?? (process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION || "us-east-1"),
    followRegionRedirects: !endpoint,
    profile: extra("profile_name"),
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined,
    forcePathStyle: style === "path" || (endpoint !== undefined && style !== "virtual"),
    // Many compatible servers refuse the newer checksums, and the signature already covers a body's SHA-256.
    requestChecksumCalculation: "WHEN_REQUIRED",
    defaultsMode: "standard",
    requestHandler: {
      connectionTimeout: 30_000,
      socketTimeout: 300_000,
      httpsAgent: new Agent({ keepAlive: true, ca, rejectUnauthorized: verify.toLowerCase() !== "false" }),
    },
  };
}
