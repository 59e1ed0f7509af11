import type * as Aws from "@aws-sdk/client-s3";
import type { Connection } from "@zonda/sdk";
import { importClient } from "../client-packages/import-client.ts";
import { clientConfig } from "./client-config.ts";

const QUIET = "AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED";

/** Has a client for the length of `work`. */
export async function withClient<T>(connection: Connection, work: (client: Aws.S3) => Promise<T>): Promise<T> {
  const { S3 } = await importClient<typeof Aws>("@aws-sdk/client-s3", "S3");
  const config = await clientConfig(connection);
  // Its warning about later releases is no part of a task's log. A runner whose environment changed is not used again.
  const given = process.env[QUIET];
  process.env[QUIET] = given ?? "true";
  const client = new S3(config);
  if (given === undefined) delete process.env[QUIET];
  try {
    return await work(client);
  } finally {
    client.destroy();
  }
}

/** Throws unless the server knows the keys. They need not be allowed to list buckets. */
export function testS3Connection(connection: Connection, abortSignal: AbortSignal): Promise<void> {
  return withClient(connection, async (client) => {
    // STS refuses a role with the very error that is let pass below.
    await client.config.credentials();
    await client.listBuckets({ MaxBuckets: 1 }, { abortSignal }).catch((error: unknown) => {
      if (!(error instanceof Error && error.name === "AccessDenied")) throw error;
    });
  });
}
