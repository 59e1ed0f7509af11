import { addAbortSignal, Readable } from "node:stream";
import type * as Aws from "@aws-sdk/client-s3";
import type { Context } from "@zonda/sdk";
import { withClient } from "./client.ts";
import type { S3Bucket } from "./location.ts";

/** Has a client for the length of `work`. */
export async function withBucket<T>(
  ctx: Pick<Context, "connection" | "signal">,
  place: S3Bucket,
  work: (bucket: Bucket) => Promise<T>,
): Promise<T> {
  if (!/^[^/\s]+$/.test(place.bucket ?? "")) {
    throw new Error(`bucket must be a bucket's name alone, such as "reports", not ${JSON.stringify(place.bucket)}.`);
  }
  const connection = await ctx.connection(place.connection);
  try {
    return await withClient(connection, (client) => work(new Bucket(client, place, ctx.signal)));
  } catch (error) {
    ctx.signal.throwIfAborted();
    throw error;
  }
}

/** Requests that stop when the task is cancelled, and whose errors name the object. */
export class Bucket {
  readonly client: Aws.S3;
  readonly name: string;
  readonly signal: AbortSignal;
  readonly #connection: string;

  constructor(client: Aws.S3, { connection, bucket }: S3Bucket, signal: AbortSignal) {
    this.client = client;
    this.name = bucket;
    this.signal = signal;
    this.#connection = connection;
  }

  url(key: string): string {
    return `s3://${this.name}/${key}`;
  }

  /** With an empty key, the client would send the request to the bucket itself. */
  object(key: string): { Bucket: string; Key: string } {
    refuseUrl(key);
    if (key) return { Bucket: this.name, Key: key };
    throw new Error(`key must name an object in ${this.url("")}, and is ${JSON.stringify(key)}.`);
  }

  async request<T>(verb: string, key: string, send: (options: { abortSignal: AbortSignal }) => Promise<T>): Promise<T> {
    this.signal.throwIfAborted();
    return send({ abortSignal: this.signal }).catch((cause: unknown) => {
      throw this.#failure(verb, key, cause);
    });
  }

  /** The request is made when the first chunk is asked for. A body that is cut short throws. */
  async *read(Key: string): AsyncIterable<Buffer> {
    const object = this.object(Key);
    const { Body } = await this.request("Reading", Key, (options) => this.client.getObject(object, options));
    try {
      if (!(Body instanceof Readable)) throw new Error("The answer has no body.");
      yield* addAbortSignal(this.signal, Body);
    } catch (cause) {
      throw this.#failure("Reading", Key, cause);
    }
  }

  async *list(Prefix: string): AsyncIterable<Aws._Object> {
    refuseUrl(Prefix);
    let ContinuationToken: string | undefined;
    do {
      // XML would turn a key's carriage return into a line feed.
      const input: Aws.ListObjectsV2Request = { Bucket: this.name, Prefix, ContinuationToken, EncodingType: "url" };
      const page = await this.request("Listing", Prefix, (options) => this.client.listObjectsV2(input, options));
      for (const object of page.Contents ?? []) {
        // Not every server encodes when asked, and Amazon's writes a space as "+".
        const { Key = "" } = object;
        yield page.EncodingType === "url" ? { ...object, Key: decodeURIComponent(Key.replaceAll("+", " ")) } : object;
      }
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  has(Key: string): Promise<boolean> {
    const object = this.object(Key);
    return this.request("Looking for", Key, async (options) => {
      try {
        await this.client.headObject(object, options);
        return true;
      } catch (error) {
        if (statusOf(error) !== 404) throw error;
      }
      // A missing bucket gives the same answer, and is not worth waiting for.
      await this.client.headBucket({ Bucket: this.name }, options).catch((cause: unknown) => {
        if (statusOf(cause) === 404) throw new Error("The bucket does not exist.", { cause });
      });
      return false;
    });
  }

  #failure(verb: string, key: string, cause: unknown): Error {
    // A refusal by each of a host's addresses has no message of its own.
    const first: unknown = cause instanceof AggregateError ? cause.errors[0] : cause;
    const status = statusOf(first);
    const why = (first instanceof Error ? first.message : String(first)) + (status ? ` (HTTP ${status})` : "");
    return new Error(`${verb} ${this.url(key)} failed in "${this.#connection}": ${why}`, { cause });
  }
}

/** Airflow takes a URL for a key. Here it would write to an odd name, or wait for ever. */
function refuseUrl(key: string): void {
  if (/^s3:\/\//i.test(key)) throw new Error(`${key} is a URL. Give only the part after the bucket's name.`);
}

function statusOf(error: unknown): number | undefined {
  const metadata: unknown = Reflect.get(Object(error), "$metadata");
  const status: unknown = Reflect.get(Object(metadata), "httpStatusCode");
  return typeof status === "number" ? status : undefined;
}
