import { Agent } from "node:https";
import type { S3ClientConfig } from "@aws-sdk/client-s3";
import type { Connection } from "@zonda/sdk";
import { connectionExtras } from "../connections/extras.ts";
import { readVerify } from "../connections/tls-files.ts";

const KEYS = ["aws_access_key_id", "aws_secret_access_key", "aws_session_token", "profile_name"] as const;
const EXTRAS = {
  read: [...KEYS, "region_name", "endpoint_url", "host", "verify", "service_config", "config_kwargs"],
  advice: { role_arn: 'Put the role in an AWS profile, and name it in "profile_name".' },
} as const;
const STYLES = { auto: undefined, path: "path", virtual: "virtual" };
/** Of botocore's Config. */
const CONFIG_KWARGS = {
  read: ["s3", "signature_version"],
  harmless: ["retries", "connect_timeout", "read_timeout", "max_pool_connections", "tcp_keepalive", "user_agent_extra"],
} as const;

/** What to make an `S3Client` with, from Airflow's `aws` connection. With no keys, the SDK finds the worker's own. */
export async function clientConfig(connection: Connection): Promise<S3ClientConfig> {
  const { id, type } = connection;
  if (type !== "aws") throw new Error(`The connection "${id}" has the type "${type}", and S3 needs "aws".`);
  const extras = connectionExtras(connection, EXTRAS);
  const config = extras.within("config_kwargs", CONFIG_KWARGS);
  if (!/^(s3)?v4$/.test(config.text("signature_version") ?? "v4")) {
    throw extras.refusal('has a "signature_version" other than s3v4, which is the only one that Zonda signs with.');
  }
  const service = extras
    .within("service_config", { read: ["s3"], harmless: Object.keys(extras.fields("service_config")) })
    .within("s3", { read: ["endpoint_url"], harmless: ["bucket_name"] });
  const endpoint = service.text("endpoint_url") ?? extras.text("endpoint_url");
  if (!endpoint && (connection.host || extras.text("host"))) {
    throw extras.refusal(
      'has a host. Put the server\'s URL in the extra "endpoint_url", or remove the host to use AWS.',
    );
  }
  if (endpoint && !/^https?:\/\//i.test(endpoint))
    throw extras.refusal('needs http:// or https:// in its "endpoint_url".');

  const accessKeyId = connection.login || extras.text("aws_access_key_id");
  const secretAccessKey = connection.password || extras.text("aws_secret_access_key");
  if (!accessKeyId !== !secretAccessKey)
    throw extras.refusal("needs both an access key's id and its secret, or neither.");
  const sessionToken = extras.text("aws_session_token");

  const style = config.within("s3", { read: ["addressing_style"] }).choice("addressing_style", STYLES);
  return {
    endpoint,
    region: extras.text("region_name") ?? (process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION || "us-east-1"),
    followRegionRedirects: !endpoint,
    profile: extras.text("profile_name"),
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined,
    forcePathStyle: style === "path" || (endpoint !== undefined && style !== "virtual"),
    // Many compatible servers refuse the newer checksums, and the signature already covers a body's SHA-256.
    requestChecksumCalculation: "WHEN_REQUIRED",
    defaultsMode: "standard",
    requestHandler: {
      connectionTimeout: 30_000,
      socketTimeout: 300_000,
      httpsAgent: new Agent({ keepAlive: true, ...(await readVerify(extras.text("verify"))) }),
    },
  };
}
