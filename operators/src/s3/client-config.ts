import type { S3ClientConfig } from "@aws-sdk/client-s3";
import type { Connection } from "@zonda/sdk";
import { awsExtras, botocoreConfig, identityOf, serviceEndpoint, transportOf } from "../aws/identity.ts";

const STYLES = { auto: undefined, path: "path", virtual: "virtual" };
const SIGNS = { s3v4: true, v4: true, unsigned: false };
/** Without credentials of some kind, the SDK would look for the worker's. */
const UNSIGNED: S3ClientConfig = {
  credentials: { accessKeyId: "", secretAccessKey: "" },
  signer: { sign: async (request) => request },
};

/** What to make an `S3Client` with, from Airflow's `aws` connection. */
export async function clientConfig(connection: Connection): Promise<S3ClientConfig> {
  const extras = awsExtras(connection);
  const config = botocoreConfig(extras);
  const endpoint = serviceEndpoint(extras, "s3") ?? extras.text("endpoint_url");
  if (!endpoint && (connection.host || extras.text("host"))) {
    throw extras.refusal(
      'has a host. Put the server\'s URL in the extra "endpoint_url", or remove the host to use AWS.',
    );
  }
  if (endpoint && !/^https?:\/\//i.test(endpoint))
    throw extras.refusal('needs http:// or https:// in its "endpoint_url".');

  const s3 = config.within("s3", {
    read: ["addressing_style", "use_accelerate_endpoint"],
    harmless: ["payload_signing_enabled", "us_east_1_regional_endpoint"],
  });
  const style = s3.choice("addressing_style", STYLES);
  const signs = config.choice("signature_version", SIGNS) ?? true;
  const { region = "us-east-1", ...identity } = await identityOf(connection);
  return {
    ...(await transportOf(extras)),
    ...(signs ? identity : UNSIGNED),
    endpoint,
    region,
    followRegionRedirects: !endpoint,
    forcePathStyle: style === "path" || (endpoint !== undefined && style !== "virtual"),
    useAccelerateEndpoint: s3.flag("use_accelerate_endpoint"),
    // Many compatible servers refuse the newer checksums, and the signature already covers a body's SHA-256.
    requestChecksumCalculation: "WHEN_REQUIRED",
  };
}
