import { randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Database, HostsError } from "@zonda/prisma/database";
import type pg from "pg";
import { FolderCheck } from "./folder-check.ts";
import { messageOf, type Problems } from "./problems.ts";

const DISK_FULL = "53100";
const IO_ERROR = "58030";
const READ_ONLY = "25006";
const SUMMARIES: Record<string, string> = {
  [DISK_FULL]: "The database's disk is full.",
  [READ_ONLY]: "The database is read-only.",
  [IO_ERROR]: "The database's disk has a fault.",
};
const UNREACHABLE = "The database can't be reached.";
const NO_PRIMARY = "A host of the database can't be reached, and no other takes writes.";

const ANSWER_WITHIN_MS = 10_000;
const AGAIN_AFTER_MS = 1_000;
/** A small write may fit where a result does not. Results are tried every second, so this much quiet means that they fit. */
const QUIET_MS = 5_000;
/** More than the gaps in a table's pages hold. */
const TRIAL_BYTES = 128 * 1024;

/**
 * Keeps the problem "database" true. It hears every refusal and lost connection of the pool, so it asks nothing of a
 * database that works, and it makes a trial write only to learn that a fault of the disk is over.
 */
export class DatabaseCheck {
  readonly #database: Database;
  readonly #problems: Problems;
  readonly #heard = new WeakSet<pg.PoolClient>();
  readonly #folder: FolderCheck | undefined;
  /** That of the server last spoken to, since a URL may name several. */
  #address = "its address";
  #diskFaultAt: number | undefined;
  #running: Promise<boolean> | undefined;
  #again: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(database: Database, problems: Problems) {
    this.#database = database;
    this.#problems = problems;
    this.#folder = database.folder === undefined ? undefined : new FolderCheck(database.folder);
    database.pool.on("acquire", this.#listenTo);
  }

  /** Tells whether the database answers, if only to refuse. All who ask meanwhile share one query, so probes can't take the pool's clients. */
  run(): Promise<boolean> {
    if (this.#isStopped) return Promise.resolve(false);
    const silence = (): Promise<never> =>
      sleep(ANSWER_WITHIN_MS, undefined, { ref: false }).then(() => {
        throw new Error(`It gave no answer in ${ANSWER_WITHIN_MS / 1_000} s.`);
      });
    return (this.#running ??= Promise.race([this.#look(), silence()])
      .catch((error: unknown) => {
        this.#report(error);
        return codeOf(error) in SUMMARIES;
      })
      .finally(() => {
        this.#running = undefined;
        if (this.#problems.get("database")) this.#runSoon();
      }));
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#again);
    this.#database.pool.off("acquire", this.#listenTo);
  }

  readonly #listenTo = (client: pg.PoolClient): void => {
    if (this.#heard.has(client)) return;
    this.#heard.add(client);
    this.#address = `${client.host}:${client.port}`;
    client.connection.on("errorMessage", (error: Error) => {
      if (isDiskFault(error)) this.#report(error);
      else if (codeOf(error) === READ_ONLY) this.#runSoon();
    });
    // One lost connection is no problem if the next can be made.
    client.on("error", (error) => (isDiskFault(error) ? this.#report(error) : this.#runSoon()));
  };

  #runSoon(): void {
    if (this.#isStopped) return;
    this.#again ??= setTimeout(() => {
      this.#again = undefined;
      void this.run();
    }, AGAIN_AFTER_MS).unref();
  }

  async #look(): Promise<true> {
    const { pool } = this.#database;
    const { rowCount } = await pool.query("SELECT WHERE current_setting('transaction_read_only')::boolean");
    try {
      if (rowCount) throw Object.assign(new Error("It is a standby, or is set to refuse writes."), { code: READ_ONLY });
      if (await this.#hasRoom()) this.#problems.end("database", "The database works again.");
    } catch (error) {
      this.#report(error);
    }
    return true;
  }

  async #hasRoom(): Promise<boolean> {
    if (await this.#folder?.isFull()) throw Object.assign(new Error("No space is left."), { code: DISK_FULL });
    const faultAt = this.#diskFaultAt;
    if (faultAt === undefined) return true;
    if (performance.now() - faultAt < QUIET_MS) return false;
    await this.#tryWriting();
    if (this.#diskFaultAt === faultAt) this.#diskFaultAt = undefined;
    return this.#diskFaultAt === undefined;
  }

  async #tryWriting(): Promise<void> {
    const [name, value] = [`trial-${randomUUID()}`, randomBytes(TRIAL_BYTES).toString("base64")];
    await this.#database.prisma.$transaction(async (tx) => {
      await tx.setting.createMany({ data: { name, value } });
      await tx.setting.deleteMany({ where: { name } });
    });
  }

  #report(error: unknown): void {
    if (this.#isStopped) return;
    const code = codeOf(error);
    if (isDiskFault(error)) this.#diskFaultAt = performance.now();
    // A PostgreSQL whose disk is full may crash, and refuse connections. The disk is still the cause.
    const isExplained = !(code in SUMMARIES) && this.#diskFaultAt !== undefined;
    if (!isExplained) {
      const place = this.#folder ? `In ${this.#folder.path}` : `At ${this.#address}`;
      const summary = `${summaryOf(error)} Runs go on once that is mended.`;
      // The error of several hosts names each itself.
      const detail = error instanceof HostsError ? error.message : `${place}: ${messageOf(error)}`;
      this.#problems.begin("database", { kind: "database", summary, detail });
    }
    this.#runSoon();
  }
}

function summaryOf(error: unknown): string {
  const code = codeOf(error);
  // A standby is read-only all along. The news is that the primary is away.
  const isHostAway = error instanceof HostsError && error.errors.some((each) => !(codeOf(each) in SUMMARIES));
  return code === READ_ONLY && isHostAway ? NO_PRIMARY : (SUMMARIES[code] ?? UNREACHABLE);
}

function isDiskFault(error: unknown): boolean {
  return [DISK_FULL, IO_ERROR].includes(codeOf(error));
}

function codeOf(error: unknown): string {
  // Of several hosts, one that answers says more than one that is down.
  if (error instanceof AggregateError) return error.errors.map(codeOf).find((code) => code in SUMMARIES) ?? "";
  return error instanceof Error && "code" in error ? String(error.code) : "";
}
