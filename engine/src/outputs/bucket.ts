import { Refusal } from "@zonda/core/errors";
import manifest from "../../../package.json" with { type: "json" };
import type { Objects } from "./objects.ts";

/** The client has no time-out of its own. */
const REQUEST_MS = 120_000;

/** The client takes its region, credentials and endpoint from the environment. */
export async function bucketObjects(Bucket: string, prefix: string): Promise<Objects> {
  const s3 = await import("@aws-sdk/client-s3").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    const range = manifest.peerDependencies["@aws-sdk/client-s3"];
    const advice = `Install it beside Zonda with: npm install "@aws-sdk/client-s3@${range}"`;
    throw new Refusal("INVALID", `ZONDA_OUTPUT_STORE names a bucket, which needs the S3 client. ${advice}`);
  });
  // A server of one's own seldom has a host name for each bucket.
  const forcePathStyle = Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL);
  // Its notice about future releases on Node 20 is no news of this installation.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const client = new s3.S3Client({ forcePathStyle });
  const inTime = (): { abortSignal: AbortSignal } => ({ abortSignal: AbortSignal.timeout(REQUEST_MS) });
  return {
    async put(name, Body) {
      await client.send(new s3.PutObjectCommand({ Bucket, Key: prefix + name, Body }), inTime());
    },
    async get(name) {
      try {
        const { Body } = await client.send(new s3.GetObjectCommand({ Bucket, Key: prefix + name }), inTime());
        return Body && Buffer.from(await Body.transformToByteArray());
      } catch (error) {
        if (error instanceof s3.NoSuchKey) return undefined;
        throw error;
      }
    },
    async delete(name) {
      await client.send(new s3.DeleteObjectCommand({ Bucket, Key: prefix + name }), inTime());
    },
    close: () => client.destroy(),
  };
}
