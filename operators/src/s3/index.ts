export { type S3ListedObject, s3List, waitForS3Key } from "./keys.ts";
export type { S3Bucket, S3Object } from "./location.ts";
export { readS3Object, s3Download, s3Get, s3Put, s3Upload } from "./objects.ts";
export { type SqlToS3Options, sqlToS3 } from "./sql-to-s3.ts";
export { type S3Transformer, type S3TransformOptions, s3Transform } from "./transform.ts";
