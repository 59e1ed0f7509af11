import { Agent } from "node:https";
import type { S3ClientConfig } from "@aws-sdk/client-s3";
import type * as Providers from "@aws-sdk/credential-providers";
import type { Connection } from "@zonda/sdk";
import { importClient } from "../client-packages/import-client.ts";
import { type ConnectionExtras, connectionExtras } from "../connections/extras.ts";
import { readVerify } from "../connections/tls-files.ts";

const SESSION = [
  "aws_access_key_id",
  "aws_secret_access_key",
  "aws_session_token",
  "profile_name",
  "region_name",
] as const;
const ROLE = ["role_arn", "assume_role_method", "assume_role_kwargs"] as const;
const WEB_IDENTITY = "Set AWS_ROLE_ARN and AWS_WEB_IDENTITY_TOKEN_FILE on the worker, or use a profile.";
const EXTRAS = {
  read: [...SESSION, ...ROLE, "session_kwargs", "endpoint_url", "host", "verify", "service_config", "config_kwargs"],
  advice: {
    assume_role_with_web_identity_federation: WEB_IDENTITY,
    assume_role_with_web_identity_token_file: WEB_IDENTITY,
    assume_role_with_saml: 'Sign in with a credential_process in a profile, and name that in "profile_name".',
  },
} as const;
/** Of botocore's Config. */
const CONFIG_KWARGS = {
  read: ["s3", "signature_version", "region_name", "use_fips_endpoint", "use_dualstack_endpoint"],
  harmless: [
    "retries",
    "connect_timeout",
    "read_timeout",
    "max_pool_connections",
    "tcp_keepalive",
    "user_agent",
    "user_agent_extra",
    "user_agent_appid",
    "parameter_validation",
    "request_checksum_calculation",
    "response_checksum_validation",
  ],
  advice: { proxies: "AWS is reached directly, and never through a proxy." },
} as const;
const ROLE_KWARGS = {
  read: [
    "RoleSessionName",
    "ExternalId",
    "DurationSeconds",
    "Policy",
    "PolicyArns",
    "SourceIdentity",
    "Tags",
    "TransitiveTagKeys",
  ],
  advice: { SerialNumber: "A task can't give a code for multi-factor authentication." },
} as const;

type AwsExtras = ConnectionExtras<(typeof EXTRAS.read)[number]>;

/** Who a client is. With no credentials, the SDK finds the worker's own. */
export interface Identity extends Pick<S3ClientConfig, "credentials" | "profile"> {
  region?: string;
}

export function awsExtras(connection: Connection): AwsExtras {
  const { id, type } = connection;
  if (type !== "aws") throw new Error(`The connection "${id}" has the type "${type}", and AWS needs "aws".`);
  return connectionExtras(connection, EXTRAS);
}

export function botocoreConfig(extras: AwsExtras): ConnectionExtras<(typeof CONFIG_KWARGS.read)[number]> {
  return extras.within("config_kwargs", CONFIG_KWARGS);
}

/** What `service_config` gives one service as its address. */
export function serviceEndpoint(extras: AwsExtras, service: "s3" | "sts"): string | undefined {
  return extras
    .within("service_config", { read: [service], harmless: Object.keys(extras.fields("service_config")) })
    .within(service, { read: ["endpoint_url"], harmless: ["bucket_name", "transfer_config_args"] })
    .text("endpoint_url");
}

/** What the clients of all services are made with. */
export async function transportOf(
  extras: AwsExtras,
): Promise<Pick<S3ClientConfig, "requestHandler" | "defaultsMode" | "useFipsEndpoint" | "useDualstackEndpoint">> {
  const config = botocoreConfig(extras);
  return {
    useFipsEndpoint: config.flag("use_fips_endpoint") || undefined,
    useDualstackEndpoint: config.flag("use_dualstack_endpoint") || undefined,
    defaultsMode: "standard",
    requestHandler: {
      connectionTimeout: 30_000,
      socketTimeout: 300_000,
      httpsAgent: new Agent({ keepAlive: true, ...(await readVerify(extras.text("verify"))) }),
    },
  };
}

/** Reads an `aws` connection as Airflow's hook does. A role is assumed at first use, and again before it expires. */
export async function identityOf(connection: Connection): Promise<Identity> {
  const extras = awsExtras(connection);
  const session = extras.within("session_kwargs", { read: SESSION });
  const given = (name: (typeof SESSION)[number]): string | undefined => extras.text(name) ?? session.text(name);
  const accessKeyId = connection.login || given("aws_access_key_id");
  const secretAccessKey = connection.password || given("aws_secret_access_key");
  if (!accessKeyId !== !secretAccessKey)
    throw extras.refusal("needs both an access key's id and its secret, or neither.");
  const sessionToken = given("aws_session_token");
  const keys = accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined;
  const region = given("region_name") ?? botocoreConfig(extras).text("region_name") ?? workersRegion();
  const profile = given("profile_name");

  const RoleArn = extras.text("role_arn");
  if (!RoleArn) return { region, profile, credentials: keys };
  if ((extras.text("assume_role_method") ?? "assume_role") !== "assume_role") {
    throw extras.refusal(`has an "assume_role_method" other than assume_role. ${WEB_IDENTITY}`);
  }
  // Only to refuse what STS would not be sent.
  extras.within("assume_role_kwargs", ROLE_KWARGS);
  // It is Airflow's, since a role's trust policy may ask for that name.
  const RoleSessionName = `Airflow_${connection.id}`.replace(/[^\w+=,.@-]/g, "").slice(0, 64);
  const providers = await importClient<typeof Providers>("@aws-sdk/credential-providers", "An AWS role");
  const credentials = providers.fromTemporaryCredentials({
    params: { RoleSessionName, ...extras.fields("assume_role_kwargs"), RoleArn },
    masterCredentials: keys ?? providers.fromNodeProviderChain({ profile }),
    clientConfig: { ...(await transportOf(extras)), region, profile, endpoint: serviceEndpoint(extras, "sts") },
  });
  return { region, profile, credentials };
}

export function workersRegion(): string | undefined {
  return process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION || undefined;
}
