/** A bucket, and the way to it. */
export interface S3Bucket {
  /** The id of an `aws` connection. */
  connection: string;
  /** Its name alone, with no `s3://`. */
  bucket: string;
}

/** Where an object is. */
export interface S3Object extends S3Bucket {
  /** The object's whole key. */
  key: string;
}

export const COLOR = "#7aa116";
