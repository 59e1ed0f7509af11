import { type Context, defineOperator, type Lazy, type Operator } from "@zonda/sdk";
import { withBucket } from "./bucket.ts";
import { COLOR, type S3Object } from "./location.ts";
import { readS3Object } from "./objects.ts";
import { upload } from "./upload.ts";

/** The two objects of `s3Transform`. */
export interface S3TransformOptions {
  /** The object to read. */
  from: S3Object;
  /** The object to make or replace. */
  to: S3Object;
  /** Of the new object, such as "text/csv". */
  contentType?: string;
}

/** Makes the new object's contents from the old one's. An async generator is one. */
export type S3Transformer = (chunks: AsyncIterable<Buffer>, ctx: Context) => AsyncIterable<string | Uint8Array>;

/** Streams an object through a function into another, which appears whole or not at all. The output is its key. */
export function s3Transform(options: Lazy<S3TransformOptions>, transform: S3Transformer): Operator<string> {
  const operator = defineOperator({
    kind: "s3Transform",
    color: COLOR,
    async run({ from, to, contentType }: S3TransformOptions, ctx) {
      if (from.connection === to.connection && from.bucket === to.bucket && from.key === to.key) {
        ctx.fail("from and to are one object, which a rerun would transform twice. Write to another key.");
      }
      await readS3Object(ctx, from, (chunks) =>
        withBucket(ctx, to, (bucket) => upload(bucket, to.key, transform(chunks, ctx), contentType)),
      );
      return to.key;
    },
  });
  return operator(options);
}
