import type { CompletedPart } from "@aws-sdk/client-s3";
import type { Bucket } from "./bucket.ts";

const PART_BYTES = 16 * 2 ** 20;
/** S3's own limit. */
const MAX_PARTS = 10_000;
/** A cancelled task has 2 s in all. */
const DISCARD_MS = 1_500;

type Chunks = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

/** The object appears whole once `chunks` has ended, or not at all. One part is in memory at a time. */
export async function upload(bucket: Bucket, Key: string, chunks: Chunks, ContentType?: string): Promise<void> {
  const { client, signal } = bucket;
  const object = bucket.object(Key);
  const Parts: CompletedPart[] = [];
  let started: Promise<{ UploadId?: string }> | undefined;
  let discarding: Promise<unknown> | undefined;

  function discard(): void {
    discarding ??= started
      ?.then(({ UploadId }) =>
        client
          .abortMultipartUpload({ ...object, UploadId }, { abortSignal: AbortSignal.timeout(DISCARD_MS) })
          .catch(() => console.warn(`The parts of an unfinished upload may be left at ${bucket.url(Key)}.`)),
      )
      // It never began, and the upload fails with the reason.
      .catch(() => {});
  }

  // A cancel must not wait for `chunks`, which may never give another.
  signal.addEventListener("abort", discard);
  try {
    for await (const { Body, isLast } of partsOf(chunks)) {
      if (isLast && !started) {
        await bucket.request("Writing", Key, (options) => client.putObject({ ...object, Body, ContentType }, options));
        return;
      }
      const PartNumber = Parts.length + 1;
      if (PartNumber > MAX_PARTS) {
        const limit = Math.floor((PART_BYTES * MAX_PARTS) / 2 ** 30);
        throw new Error(`${bucket.url(Key)} is larger than the limit of ${limit} GiB. Write it as several objects.`);
      }
      started ??= bucket.request("Writing", Key, (options) =>
        client.createMultipartUpload({ ...object, ContentType }, options),
      );
      const { UploadId } = await started;
      await bucket.request("Writing", Key, async (options) => {
        const { ETag } = await client.uploadPart({ ...object, UploadId, PartNumber, Body }, options);
        Parts.push({ PartNumber, ETag });
      });
      if (!isLast) continue;
      await bucket.request("Writing", Key, (options) =>
        client.completeMultipartUpload({ ...object, UploadId, MultipartUpload: { Parts } }, options),
      );
    }
  } catch (error) {
    discard();
    await discarding;
    throw error;
  } finally {
    signal.removeEventListener("abort", discard);
  }
}

/** All but the last are of one size, as some servers require. Each is overwritten by the next. */
async function* partsOf(chunks: Chunks): AsyncIterable<{ Body: Buffer; isLast: boolean }> {
  const part = Buffer.allocUnsafe(PART_BYTES);
  let filled = 0;
  for await (const chunk of chunks) {
    if (typeof chunk !== "string" && !(chunk instanceof Uint8Array)) {
      throw new Error(`An object is written from strings or bytes, and was given a value of type ${typeof chunk}.`);
    }
    let rest = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    while (rest.length > 0) {
      if (filled === PART_BYTES) {
        yield { Body: part, isLast: false };
        filled = 0;
      }
      const taken = rest.subarray(0, PART_BYTES - filled);
      part.set(taken, filled);
      filled += taken.length;
      rest = rest.subarray(taken.length);
    }
  }
  yield { Body: part.subarray(0, filled), isLast: true };
}
