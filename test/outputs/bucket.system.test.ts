import { OutputStore } from "@zonda/engine/outputs";
import { expect, test, vi } from "vitest";
import { bucketObjects } from "../../engine/src/outputs/bucket.ts";
import { startS3 } from "../support/s3.ts";
import { storeCases } from "./store.cases.ts";

storeCases(async () => {
  const s3 = await startS3();
  for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) vi.stubEnv(name, undefined);
  vi.stubEnv("AWS_ENDPOINT_URL", s3.url);
  vi.stubEnv("AWS_ENDPOINT_URL_S3", s3.url);
  vi.stubEnv("AWS_REGION", "us-east-1");
  vi.stubEnv("AWS_ACCESS_KEY_ID", s3.credentials.accessKeyId);
  vi.stubEnv("AWS_SECRET_ACCESS_KEY", s3.credentials.secretAccessKey);
  vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
  const location = { bucket: s3.bucket, prefix: "large outputs/" };
  return { location, objects: await bucketObjects(location.bucket, location.prefix), [Symbol.asyncDispose]: s3.stop };
});

test("a bucket that does not exist is named", async () => {
  using store = await OutputStore.at({ location: { bucket: "absent", prefix: "" } });
  await expect(store.assertPresent()).rejects.toThrow(/s3:\/\/absent\/ .*bucket does not exist/);
});
