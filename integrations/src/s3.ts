export { type S3ListedObject, s3List, waitForS3Key } from "./s3/keys.ts";
export type { S3Bucket, S3Object } from "./s3/location.ts";
export { readS3Object, s3Download, s3Get, s3Put, s3Upload } from "./s3/objects.ts";
export { type SqlToS3Options, sqlToS3 } from "./s3/sql-to-s3.ts";
export { type S3Transformer, type S3TransformOptions, s3Transform } from "./s3/transform.ts";
