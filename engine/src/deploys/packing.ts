import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, constants } from "node:zlib";
import { type BrokenFile, type DagFile, type LoadedFile, PYTHON_IS_OFF } from "@zonda/core/dags";
import { Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";

/** A file as a deploy sends it, with the hash of its bundle in place of the bundle. Its manifests name the Python folder. */
export type SentFile = BrokenFile | (Omit<LoadedFile, "bundle" | "pythonFolder"> & { bundle: string });

const MiB = 2 ** 20;

/** Such a deploy would remove every DAG of its source, which a wrong path or an unmounted volume must not do. */
export function isEmpty(files: readonly (DagFile | SentFile)[]): boolean {
  return files.every((file) =>
    "manifests" in file ? file.manifests.length === 0 : file.failure.name === PYTHON_IS_OFF,
  );
}

/** JSON, in Brotli, in base64. `what` names it in a refusal. */
export async function pack(what: string, value: unknown): Promise<string> {
  const json = Buffer.from(JSON.stringify(value));
  if (json.length > LIMITS.deployBytes) throw tooLarge(what);
  const packed = await promisify(brotliCompress)(json, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } });
  if (packed.length > LIMITS.packedDeployBytes) throw tooLarge(what);
  return packed.toString("base64");
}

export async function unpack(what: string, packed: string): Promise<unknown> {
  try {
    const json = await promisify(brotliDecompress)(Buffer.from(packed, "base64"), {
      maxOutputLength: LIMITS.deployBytes,
    });
    return JSON.parse(json.toString());
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(what);
    throw new Refusal("INVALID", `${what} is not JSON, compressed with Brotli and written in base64.`);
  }
}

function tooLarge(what: string): Refusal {
  const [plain, packed] = [LIMITS.deployBytes / MiB, LIMITS.packedDeployBytes / MiB];
  return new Refusal("INVALID", `${what} is over the limit of ${plain} MiB, or ${packed} MiB compressed.`);
}
