import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { writeJson } from "@zonda/sdk/operator-kit";
import { describeExit, type Exit, type Program } from "../process/program.ts";
import { interpreterOf } from "../python/run-python.ts";
import { BOOTSTRAP } from "./bootstrap.ts";
import type { ProjectFiles } from "./project-files.ts";
import type { Reply, Request } from "./protocol.ts";

const ENVIRONMENT = {
  PYTHONUTF8: "1",
  PYTHONUNBUFFERED: "1",
  DO_NOT_TRACK: "1",
  // Its client would ask the metadata services of three clouds who it is.
  SNOWFLAKE_DISABLE_PLATFORM_DETECTION: "true",
};

/** Longer than a load may take. */
const ABANDONED_MS = 3_600_000;

export interface Python {
  interpreter?: string;
  virtualenv?: string;
}

/** A folder for one call of dbt, with its own copy of the project and its own target. Only this user can read it. */
export class Workspace implements Disposable {
  readonly path: string;

  constructor(use: "load" | "task") {
    if (use === "load") removeAbandonedLoads();
    this.path = mkdtempSync(join(tmpdir(), `zonda-dbt-${use}-`));
  }

  /** Writes the project, and gives the program that answers the request. */
  prepare(files: ProjectFiles, python: Python, request: Request): Omit<Program, "onStdout" | "onStderr"> {
    const { command, env } = interpreterOf({ ...python, env: ENVIRONMENT });
    for (const [file, text] of files) {
      const path = join(this.path, "project", file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    return { command, args: ["-c", BOOTSTRAP], input: writeJson(request, "options"), env, cwd: this.path };
  }

  /** Once the program has ended. `stderr` explains an end with no reply. */
  reply(exit: Exit, stderr: string[]): Reply {
    const path = join(this.path, "reply.json");
    if (existsSync(path)) return JSON.parse(readFileSync(path, "utf8")) as Reply;
    return { type: "error", message: [`dbt ${describeExit(exit)}.`, ...stderr].join("\n") };
  }

  [Symbol.dispose](): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}

/** A load is killed when a file is saved again before it has ended, and can't tidy up. */
function removeAbandonedLoads(): void {
  for (const name of readdirSync(tmpdir()).filter((each) => /^zonda-dbt-load-\w{6}$/.test(each))) {
    const path = join(tmpdir(), name);
    try {
      if (Date.now() - statSync(path).mtimeMs > ABANDONED_MS) rmSync(path, { recursive: true });
    } catch {
      // It is another user's, or another load has removed it.
    }
  }
}
