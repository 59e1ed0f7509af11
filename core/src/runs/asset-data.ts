import { Refusal } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import { encode, type Encoded } from "../values/codec.ts";

/** The data of an asset's update, if it has any. */
export function encodeAssetData(data: unknown): Encoded | undefined {
  if (data === undefined) return undefined;
  const encoded = encode(data, "The update's data");
  if (Buffer.byteLength(encoded) <= LIMITS.assetDataBytes) return encoded;
  const limit = `${LIMITS.assetDataBytes / 1024} KiB`;
  throw new Refusal("TOO_LARGE", `The update's data is over the limit of ${limit}. Pass a path or a URL instead.`);
}
