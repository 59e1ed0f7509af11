import { Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { type Derive, type IncludeSource, readTextFile } from "@zonda/sdk/authoring";
import { cached } from "../../protocol/cached.ts";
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

  fromDisk(onDeriving: (isOver: boolean) => void): IncludeSource {
    const derived = (derive: Derive): string => {
      onDeriving(false);
      try {
        return derive((watched) => void this.#note(watched));
      } finally {
        onDeriving(true);
      }
    };
    return (path, derive) => {
      const inclusion = this.#note(path);
      if (inclusion.text === undefined) this.#onFile(path);
      inclusion.text ??= this.#counted(derive ? derived(derive) : readTextFile(path));
      return inclusion.text;
    };
  }

  readonly fromBundle: IncludeSource = (path, derive) => {
    const { root, bundle } = this.#program;
    const file = pathFrom(root, path);
    const text = Object.hasOwn(bundle.sources, file) ? bundle.sources[file] : undefined;
    if (text !== undefined) return text;
    const advice = derive
      ? "Make this call while the DAG is built, with the same arguments whatever the clock or the environment."
      : "Include it while the DAG is built, and not in a task's body.";
    throw new Refusal("NOT_FOUND", `${file} is not in this version of the DAG. ${advice}`);
  };

  #note(path: string): Inclusion {
    return cached(this.#noted, path, () => ({ path, stamp: stampOf(path) }));
  }

  #counted(text: string): string {
    this.#bytes += Buffer.byteLength(text);
    if (this.#bytes <= LIMITS.valueBytes) return text;
    throw new Refusal("INVALID", `the files are together larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`);
  }
}
