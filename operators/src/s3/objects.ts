import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { type Context, defineOperator, type Lazy, type Operator } from "@zonda/sdk";
import { LIMITS } from "@zonda/sdk/operator-kit";
import { withBucket } from "./bucket.ts";
import { COLOR, type S3Object } from "./location.ts";
import { upload } from "./upload.ts";

interface Typed {
  /** Such as "text/csv". */
  contentType?: string;
}

interface Contents extends Typed {
  /** A string is written as UTF-8. */
  body: string | Uint8Array;
}

interface LocalFile {
  /** On the worker's machine. A relative one is from its working folder. */
  path: string;
}

/** For your own code: gives `use` an object's bytes, no faster than it takes them. */
export function readS3Object<T>(
  ctx: Pick<Context, "connection" | "signal">,
  object: S3Object,
  use: (chunks: AsyncIterable<Buffer>) => Promise<T>,
): Promise<T> {
  return withBucket(ctx, object, (bucket) => use(bucket.read(object.key)));
}

/** The output is an object's UTF-8 text. */
export const s3Get: (object: Lazy<S3Object>) => Operator<string> = defineOperator({
  kind: "s3Get",
  color: COLOR,
  run: (object: S3Object, ctx) =>
    withBucket(ctx, object, async (bucket) => {
      const refusal = (why: string): Error => new Error(`${bucket.url(object.key)} ${why}. Use s3Download.`);
      const chunks: Buffer[] = [];
      let bytes = 0;
      for await (const chunk of bucket.read(object.key)) {
        bytes += chunk.length;
        if (bytes > LIMITS.valueBytes) throw refusal(`is larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB`);
        chunks.push(chunk);
      }
      try {
        return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
      } catch {
        throw refusal("is not UTF-8 text");
      }
    }),
});

/** Makes or replaces an object. The output is its key. */
export const s3Put: (object: Lazy<S3Object & Contents>) => Operator<string> = defineOperator({
  kind: "s3Put",
  color: COLOR,
  async run(object: S3Object & Contents, ctx) {
    await withBucket(ctx, object, (bucket) => upload(bucket, object.key, [object.body], object.contentType));
    return object.key;
  },
});

/** Copies an object to a file, which appears whole or not at all. The output is its absolute path. */
export const s3Download: (object: Lazy<S3Object & LocalFile>) => Operator<string> = defineOperator({
  kind: "s3Download",
  color: COLOR,
  async run(object: S3Object & LocalFile, ctx) {
    const path = resolve(object.path);
    // The dot hides it from `waitForFile`.
    const partial = join(dirname(path), `.${randomUUID()}.partial`);
    await mkdir(dirname(path), { recursive: true });
    try {
      await readS3Object(ctx, object, (chunks) => writeFile(partial, chunks));
      await rename(partial, path);
    } finally {
      await rm(partial, { force: true });
    }
    return path;
  },
});

/** Makes or replaces an object from a file. The output is its key. */
export const s3Upload: (object: Lazy<S3Object & LocalFile & Typed>) => Operator<string> = defineOperator({
  kind: "s3Upload",
  color: COLOR,
  async run(object: S3Object & LocalFile & Typed, ctx) {
    const file = await open(object.path);
    try {
      if ((await file.stat()).isDirectory()) throw new Error(`${resolve(object.path)} is a folder. Give one file.`);
      await withBucket(ctx, object, (bucket) =>
        upload(bucket, object.key, file.createReadStream(), object.contentType),
      );
    } finally {
      await file.close();
    }
    return object.key;
  },
});
