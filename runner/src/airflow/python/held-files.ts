import { LRUCache } from "lru-cache";
import type { ForkServer } from "./fork-server.ts";
import { KeptServer } from "./kept-server.ts";
import type { PythonCall } from "./protocol.ts";

const MAX_HOLDERS = 8;
const REMEMBERED_FILES = 1_000;
const IDLE_MS = 60_000;
/** A holder that is not ready by then is of no use. */
const START_MS = 60_000;

interface KnownFile {
  /** The modules of packages that its parse imports. */
  imports: string[];
  /** The most that has not proved unsafe to do once for all of its calls. */
  holds: "parse" | "imports" | "nothing";
  holder?: KeptServer;
}

/**
 * Keeps fork servers for the DAG files that are called again and again. Such a holder has parsed its file, if Python
 * finds that every parse would give the same, and has otherwise only imported the packages that the file does.
 */
export class HeldFiles {
  readonly #files = new LRUCache<string, KnownFile>({ max: REMEMBERED_FILES });
  /** The one that was used last is last. */
  readonly #holders = new Set<KeptServer>();

  /** For when a call has parsed its file. */
  note(call: PythonCall, imports: string[]): void {
    if (call.file && !this.#files.has(keyOf(call))) this.#files.set(keyOf(call), { imports, holds: "parse" });
  }

  /** A holder that is ready. If there is none yet, one is started for later calls. */
  holderFor(call: PythonCall, parent: ForkServer): KeptServer | undefined {
    const file = this.#files.get(keyOf(call));
    if (!file || file.holds === "nothing") return undefined;
    const { holder } = file;
    if (!holder?.server.isAlive) {
      if (this.#makeRoom()) this.#start(file, call, parent);
      return undefined;
    }
    this.#holders.delete(holder);
    this.#holders.add(holder);
    return holder.server.isReady ? holder : undefined;
  }

  #makeRoom(): boolean {
    if (this.#holders.size < MAX_HOLDERS) return true;
    // Evicting one that is in steady use would only have files take turns at being parsed once more.
    const oldest = [...this.#holders].find((each) => each.server.isReady && each.idleMs > IDLE_MS / 10);
    oldest?.server.kill();
    return oldest !== undefined && this.#holders.delete(oldest);
  }

  #start(file: KnownFile, { folder, file: path }: PythonCall, parent: ForkServer): void {
    const input = { imports: file.imports, parses: file.holds === "parse" };
    const server = parent.forkServer({ name: "hold", folder, file: path, input });
    const holder = (file.holder = new KeptServer(server, IDLE_MS));
    this.#holders.add(holder);
    const tooLate = setTimeout(() => server.kill(), START_MS).unref();
    void server.ended.then(() => this.#holders.delete(holder));
    void server.started.then((fault) => {
      clearTimeout(tooLate);
      if (fault && parent.isAlive) file.holds = input.parses && file.imports.length > 0 ? "imports" : "nothing";
    });
  }
}

function keyOf({ folder, file }: PythonCall): string {
  return `${folder}\0${file ?? ""}`;
}
