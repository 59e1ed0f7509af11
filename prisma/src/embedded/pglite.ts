import fs from "node:fs";
import { type Extension, PGlite } from "@electric-sql/pglite";
import { PUBLIC_SCHEMA, searchPathOf } from "../installation-schema.ts";
import { release, type Runtime } from "./crashes.ts";

/** The part of Emscripten's module that maps PostgreSQL's files to real ones. */
interface EmscriptenFiles extends Runtime {
  NODEFS: {
    stream_ops: { fsync?(stream: { nfd: number }): void };
    /** Turns a Node error into the errno that C expects. */
    tryFSOperation(operation: () => void): void;
  };
}

/** An extension is the one way to reach the module before PostgreSQL starts. */
function beforeStart(prepare: (module: EmscriptenFiles) => void): Extension {
  return {
    name: "before-start",
    setup: (_pglite, options: { preRun: (typeof prepare)[] }) =>
      Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, prepare] } }),
  };
}

/** Emscripten's fsync does nothing, and crash recovery relies on it too. */
function useRealFsync({ NODEFS }: EmscriptenFiles): void {
  NODEFS.stream_ops.fsync = ({ nfd }) => NODEFS.tryFSOperation(() => flush(nfd));
}

function flush(file: number): void {
  // Windows cannot flush a folder.
  if (process.platform !== "win32" || fs.fstatSync(file).isFile()) fs.fsyncSync(file);
}

const settings = [
  "fsync=on",
  "wal_sync_method=fsync",
  `search_path=${searchPathOf(PUBLIC_SCHEMA).join()}`,
  "timezone=UTC",
  // The SQLSTATE, by which a full disk is told from other faults.
  "log_line_prefix=[%e]",
  // All of it is resident from the start, and the operating system caches the files as well.
  "shared_buffers=32MB",
];

/** Starts a PGlite whose commits are on the disk before they are acknowledged. */
export async function startDurablePglite(folder: string): Promise<PGlite> {
  let lastFault: { code?: string; message?: string } = {};
  let runtime: Runtime | undefined;
  const prepare = beforeStart((module) => useRealFsync((runtime = module)));
  try {
    return await PGlite.create(folder, {
      extensions: { prepare },
      startParams: [
        ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
        ...settings.flatMap((setting) => ["-c", setting]),
      ],
      onStderr(line) {
        lastFault = /(?:\[(?<code>\w{5})\])?(?:FATAL|PANIC):\s+(?<message>.*)/.exec(line)?.groups ?? lastFault;
        return false;
      },
    });
  } catch (cause) {
    if (runtime) release(runtime);
    const { code, message = String(cause) } = lastFault;
    throw Object.assign(new Error(`Cannot open the embedded database in ${folder}: ${message}`, { cause }), { code });
  }
}
