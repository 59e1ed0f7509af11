// The Python folder as it is stored: a bundle whose code is a list of files.
import { isUtf8 } from "node:buffer";
import { type Bundle, bundleHash } from "@zonda/core/dags";
import { Refusal } from "@zonda/core/errors";

/** The DAG folder's name in a Python folder. */
export const DAGS = "dags";

export interface FolderFile {
  /** With forward slashes, such as dags/orders.py. One that ends in a slash is an empty folder. */
  path: string;
  bytes: Buffer;
  isExecutable: boolean;
}

/** Text stays text, which compresses better. */
type Stored = [path: string, encoding: "utf8" | "base64", contents: string, isExecutable: boolean];

export function folderBundle(files: readonly FolderFile[]): Bundle {
  const stored = files
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ path, bytes, isExecutable }): Stored => {
      const encoding = isUtf8(bytes) ? "utf8" : "base64";
      return [path, encoding, bytes.toString(encoding), isExecutable];
    });
  const contents = { code: JSON.stringify(stored), sourceMap: "", sources: {} };
  return { hash: bundleHash(contents), ...contents };
}

/** Refuses a path that would lead out of the folder to which the files are written. */
export function filesIn({ code }: Bundle): FolderFile[] {
  return (JSON.parse(code) as Stored[]).map(([path, encoding, contents, isExecutable]) => {
    if (/^[\\/]|^[A-Za-z]:/.test(path) || path.split(/[\\/]/).includes(".."))
      throw new Error(`The Python folder holds a path that leads out of it: ${JSON.stringify(path)}`);
    return { path, bytes: Buffer.from(contents, encoding), isExecutable };
  });
}

export function tooLarge(sizes: [path: string, bytes: number][], limit: string): Refusal {
  const largest = sizes
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, 5)
    .map(([path, bytes]) => `${path} (${Math.ceil(bytes / 1024)} KiB)`);
  const advice = "List what no DAG needs in a .zondaignore file beside it.";
  const fault = `The files that are stored with the Python DAGs are over the limit of ${limit}.`;
  return new Refusal("INVALID", `${fault} The largest are ${largest.join(", ")}. ${advice}`);
}
