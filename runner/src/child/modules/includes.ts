import { Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { type IncludeSource, readTextFile } from "@zonda/sdk/authoring";
import type { Inclusion, Program } from "../../protocol/messages.ts";
import { pathFrom, stampOf } from "../../protocol/paths.ts";

/** The files that a bundle's code includes: read from the disk while it is described, and from the bundle ever after. */
export class Includes {
  readonly #program: Program;
  readonly #noted = new Map<string, Inclusion>();
  readonly #onFile: (path: string) => void;
  #bytes = 0;

  /** `onFile` is told of each file when it is first asked for. */
  constructor(program: Program, onFile: (path: string) => void) {
    this.#onFile = onFile;
    this.#program = program;
  }

  /** Those that could not be read too, since the file must be loaded again when they can. */
  get noted(): Inclusion[] {
    return [...this.#noted.values()];
  }

  readonly fromDisk: IncludeSource = (path) => {
    if (!this.#noted.has(path)) this.#onFile(path);
    const inclusion = this.#noted.get(path) ?? { path, stamp: stampOf(path) };
    this.#noted.set(path, inclusion);
    inclusion.text ??= this.#counted(readTextFile(path));
    return inclusion.text;
  };

  readonly fromBundle: IncludeSource = (path) => {
    const { root, bundle } = this.#program;
    const file = pathFrom(root, path);
    const text = Object.hasOwn(bundle.sources, file) ? bundle.sources[file] : undefined;
    if (text !== undefined) return text;
    throw new Refusal(
      "NOT_FOUND",
      `${file} is not in this version of the DAG. Include it while the DAG is built, and not in a task's body.`,
    );
  };

  #counted(text: string): string {
    this.#bytes += Buffer.byteLength(text);
    if (this.#bytes <= LIMITS.valueBytes) return text;
    throw new Refusal("INVALID", `the files are together larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`);
  }
}
