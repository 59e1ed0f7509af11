import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { string, wrong } from "./build/readers.ts";
import { atCallSite, type CallSite, callSite } from "./errors.ts";

/** Works out a text as the DAG loads. It calls `watch` with each file or folder on which that depends, before it looks. */
export type Derive = (watch: (path: string) => void) => string;

/** Gives the text of the file at an absolute path, or throws a Refusal that says why not. `derive` stands for a file. */
export type IncludeSource = (path: string, derive?: Derive) => string;

let source: IncludeSource = (path, derive) => (derive ? derive(() => {}) : readTextFile(path));

/** A folder from which an operator stores what it needs in the DAG's version. A worker need not have it. */
export interface IncludedFolder {
  /** Its absolute path. */
  path: string;
  /** As `include`, for a path from this folder. */
  include(file: string): string;
  /** Calls `make` only where the DAG is loaded, and stores its text. Anywhere else it gives the text stored under `name`. */
  derive(name: string, make: Derive): string;
}

/**
 * The text of a file now, while the DAG is built, with no BOM and with "\n" line endings. The path is relative to the
 * calling module. The text is stored in the DAG's version, and editing the file reloads the DAG.
 *
 * @example
 * const tables = JSON.parse(include("./tables.json"));
 */
export function include(path: string): string {
  const site = callSite(include);
  return atCallSite(site, "include()", () => includedFile(path, site).text);
}

/** Its absolute path, and its text. */
export function includedFile(given: unknown, site: CallSite): { path: string; text: string } {
  const path = fromCaller(given, site, "./tables.json");
  return { path, text: source(path) };
}

export function includedFolder(given: unknown, site: CallSite): IncludedFolder {
  const path = fromCaller(given, site, "../project");
  return {
    path,
    include: (file) => source(resolve(path, file)),
    derive: (name, make) => source(resolve(path, `.zonda-${name}`), make),
  };
}

function fromCaller(given: unknown, site: CallSite, example: string): string {
  const path = string(given, "the path");
  if (isAbsolute(path)) throw wrong("the path", `relative to the calling file, such as "${example}"`, path);
  return resolve(dirname(callingFile(site)), path);
}

/** A runner notes what a file includes as it loads, and later gives it the stored text. */
export function takeIncludesFrom(given: IncludeSource): void {
  source = given;
}

export function readTextFile(path: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const code = error instanceof Error && "code" in error ? error.code : error;
    throw invalid(code === "ENOENT" ? `there is no file ${path}.` : `${path} can't be read (${String(code)}).`);
  }
  if (bytes.length > LIMITS.valueBytes) {
    throw invalid(`${path} is larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`);
  }
  if (bytes.includes(0) || !isUtf8(bytes)) throw invalid(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

/** The first frame that has a place: `at name (place:1:2)` or `at place:1:2`. */
function callingFile({ stack }: CallSite): string {
  const [, inBrackets, bare] = /^\s+at (?:.+? \((.+):\d+:\d+\)|(.+):\d+:\d+)$/m.exec(stack) ?? [];
  const place = inBrackets ?? bare ?? "";
  const file = place.startsWith("file:") ? fileURLToPath(place) : place;
  if (!isAbsolute(file)) throw invalid("the stack does not say which file is calling, so the path can't be followed.");
  return file;
}
