import fs from "node:fs";
import { type Extension, PGlite } from "@electric-sql/pglite";
import { PUBLIC_SCHEMA, searchPathOf } from "../installation-schema.ts";

/** The part of Emscripten's module that maps PostgreSQL's files to real ones. */
interface EmscriptenFiles {
  NODEFS: {
    stream_ops: { fsync?(stream: { nfd: number }): void };
    /** Turns a Node error into the errno that C expects. */
    tryFSOperation(operation: () => void): void;
  };
}

/** Emscripten's fsync does nothing. As an extension this is in place before crash recovery, which relies on it too. */
const realFsync: Extension = {
  name: "real-fsync",
  setup(_pglite, options: { preRun: ((module: EmscriptenFiles) => void)[] }) {
    const install = ({ NODEFS }: EmscriptenFiles): void => {
      NODEFS.stream_ops.fsync = ({ nfd }) => NODEFS.tryFSOperation(() => flush(nfd));
    };
    return Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, install] } });
  },
};

function flush(file: number): void {
  // Windows cannot flush a folder.
  if (process.platform !== "win32" || fs.fstatSync(file).isFile()) fs.fsyncSync(file);
}

const settings = [
  "fsync=on",
  "wal_sync_method=fsync",
  `search_path=${searchPathOf(PUBLIC_SCHEMA).join()}`,
  "timezone=UTC",
  // All of it is resident from the start, and the operating system caches the files as well.
  "shared_buffers=32MB",
];

/** Starts a PGlite whose commits are on the disk before they are acknowledged. */
export async function startDurablePglite(folder: string): Promise<PGlite> {
  let lastFault: string | undefined;
  try {
    return await PGlite.create(folder, {
      extensions: { realFsync },
      startParams: [
        ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
        ...settings.flatMap((setting) => ["-c", setting]),
      ],
      onStderr(line) {
        lastFault = /(?:FATAL|PANIC):\s+(.*)/.exec(line)?.[1] ?? lastFault;
        return false;
      },
    });
  } catch (cause) {
    throw new Error(`Cannot open the embedded database in ${folder}: ${lastFault ?? String(cause)}`, { cause });
  }
}
