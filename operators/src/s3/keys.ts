import { defineOperator, type Lazy, type Operator, type WaitOptions } from "@zonda/sdk";
import { type Bucket, withBucket } from "./bucket.ts";
import { COLOR, type S3Bucket } from "./location.ts";
import { matchesWildcard } from "./wildcard.ts";

/** As many as a map can take. */
const MAX_KEYS = 100_000;

/** An entry of a listing. */
export interface S3ListedObject {
  /** The whole key, with its prefix. */
  key: string;
  /** In bytes. */
  size: number;
  /** When it was last written. */
  lastModified?: Date;
}

interface Selection extends S3Bucket {
  /** What the keys begin with. */
  prefix?: string;
  /** What the whole key matches: `*` is any characters, slashes included, and `?` is one. */
  wildcard?: string;
}

interface WantedKeys extends Selection {
  /** One whole key, with no wildcards. */
  key?: string;
}

/** The output is the objects that match, in the order of their keys. Empty folder markers are left out. */
export const s3List: (selection: Lazy<Selection>) => Operator<S3ListedObject[]> = defineOperator({
  kind: "s3List",
  color: COLOR,
  run(selection: Selection, ctx) {
    if (selection.prefix !== undefined && selection.wildcard !== undefined)
      ctx.fail("Give prefix or wildcard, not both.");
    return withBucket(ctx, selection, (bucket) => matching(bucket, selection));
  },
});

/** Waits for a `key`, or for any key with a `prefix` or matching a `wildcard`. The output is the keys that are there. */
export const waitForS3Key: (wanted: Lazy<WantedKeys>, options?: WaitOptions) => Operator<string[]> = defineOperator({
  kind: "waitForS3Key",
  color: COLOR,
  check(wanted: WantedKeys, ctx) {
    const { key, prefix, wildcard } = wanted;
    if ([key, prefix, wildcard].filter((given) => given != null).length !== 1) {
      ctx.fail("Give exactly one of key, prefix and wildcard.");
    }
    return withBucket(ctx, wanted, async (bucket) => {
      if (key != null) return (await bucket.has(key)) && [key];
      const found = await matching(bucket, wanted);
      return found.length > 0 && found.map((object) => object.key);
    });
  },
});

async function matching(bucket: Bucket, { prefix, wildcard }: Selection): Promise<S3ListedObject[]> {
  const start = wildcard?.split(/[*?]/)[0] ?? prefix ?? "";
  const found: S3ListedObject[] = [];
  for await (const { Key: key = "", Size: size = 0, LastModified: lastModified } of bucket.list(start)) {
    if (key.endsWith("/") && size === 0) continue;
    if (wildcard != null && !matchesWildcard(wildcard, key)) continue;
    if (found.push({ key, size, lastModified }) > MAX_KEYS) {
      const limit = MAX_KEYS.toLocaleString("en");
      throw new Error(`More than the limit of ${limit} keys match ${bucket.url(wildcard ?? start)}. Narrow it.`);
    }
  }
  return found;
}
