import type { PGlite } from "@electric-sql/pglite";

/** The exit status with which PGlite's PostgreSQL unwinds from an ordinary SQL error. */
const sqlErrorStatus = 100;

/**
 * Makes a request throw if PostgreSQL crashes in it, from a full disk or a stack overflow, say. Left alone, PGlite
 * swallows the crash and carries on: it commits half a statement, or spins for ever.
 */
export function exposeCrashes({ Module: postgres }: PGlite): void {
  const { _PostgresMainLoopOnce: step, stackRestore } = postgres;
  let crash: Error | undefined;

  postgres._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (cause) {
      if (!isSqlError(cause))
        crash = new Error(cause instanceof Error ? cause.message : "PostgreSQL exited", { cause });
      throw cause;
    }
  };
  // PGlite calls this from its `catch`, and there is no other way out of its loop.
  postgres.stackRestore = (pointer) => {
    if (crash) throw crash;
    return stackRestore(pointer);
  };
}

/** The part of Emscripten's module that holds on to things outside it. */
export interface Runtime {
  FS: { quit(): void };
  _clear_setitimer?(): void;
}

/**
 * Lets go of a PostgreSQL that crashed or did not start, without shutting it down, which would write out whatever is
 * left in its memory. Its timer would keep that memory, and the process, alive for ever.
 */
export function release(runtime: Runtime): void {
  runtime._clear_setitimer?.();
  runtime.FS.quit();
}

function isSqlError(thrown: unknown): boolean {
  return typeof thrown === "object" && thrown !== null && "status" in thrown && thrown.status === sqlErrorStatus;
}
