export type StoreLocation = { folder: string } | { bucket: string; prefix: string };

/** Bytes by name, in a folder or a bucket. */
export interface Objects {
  /** Makes the place, if it is of a kind that Zonda may make. */
  prepare?(): Promise<void>;
  /** They are durable once it has resolved. */
  put(name: string, bytes: Uint8Array): Promise<void>;
  get(name: string): Promise<Buffer | undefined>;
  /** One that is not there is no fault. */
  delete(name: string): Promise<void>;
  close?(): void;
}

/** The store did not answer, or refused. It may do better later. */
export class StoreUnreachableError extends Error {
  override readonly name = "StoreUnreachableError";
}
