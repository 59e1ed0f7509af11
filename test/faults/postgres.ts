import assert from "node:assert";
import pg from "pg";
import { startPgBouncer, type TestPgBouncer } from "../support/pgbouncer.ts";
import { queryOnce, type RestartableServer, startPostgres } from "../support/servers.ts";
import { startStandby, type TestStandby } from "../support/standby.ts";
import type { SmallDisk } from "./disk.ts";
import type { Options } from "./options.ts";

/** A trial's PostgreSQL, with its standby or its pooler. */
export class Postgres implements AsyncDisposable {
  readonly disk: SmallDisk | undefined;
  pooler: TestPgBouncer | undefined;
  #primary: RestartableServer;
  #standby: TestStandby | undefined;
  #pool: pg.Pool;
  /** The URLs behind the addresses, which change roles at each promotion. */
  readonly #places: string[];

  private constructor(primary: RestartableServer, disk?: SmallDisk) {
    this.#primary = primary;
    this.#pool = poolOf(primary);
    this.#places = [primary.url];
    this.disk = disk;
  }

  static async start(beside: Options["postgres"], disk?: SmallDisk): Promise<Postgres> {
    const postgres = new Postgres(await startPostgres(disk?.path), disk);
    if (beside === "pooler") postgres.pooler = await startPgBouncer(postgres);
    if (beside === "standby") {
      // After a restart, the primary commits nothing until its standby is back.
      await queryOnce(postgres.url, "ALTER SYSTEM SET wal_retrieve_retry_interval = '200ms'");
      await queryOnce(postgres.url, "ALTER SYSTEM SET wal_keep_size = '128MB'");
      await postgres.#addStandby(1);
    }
    return postgres;
  }

  /** Of the primary. */
  get url(): string {
    return this.#primary.url;
  }

  get hasStandby(): boolean {
    return this.#places.length > 1;
  }

  /** What now stands at each address that a process is given. The pooler's comes before the direct one. */
  get addresses(): (() => string)[] {
    const { pooler } = this;
    if (pooler) return [() => pooler.url, () => this.url];
    return this.#places.map((first, place) => () => this.#places[place] ?? first);
  }

  async read<Row extends object>(sql: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.#pool.query<Row>(sql, values)).rows;
  }

  restart(meanwhile?: () => Promise<unknown>): Promise<void> {
    return this.#primary.restart(meanwhile);
  }

  /** Ends the primary for good, promotes the standby after `meanwhile`, and puts a new one at the primary's address. */
  async promote(meanwhile: () => Promise<unknown>): Promise<void> {
    const heir = this.#standby ?? assert.fail("There is no standby.");
    await this.#primary.stop();
    await meanwhile();
    await heir.promote();
    const [place, pool] = [this.#places.indexOf(this.url), this.#pool];
    [this.#primary, this.#standby, this.#pool] = [heir, undefined, poolOf(heir)];
    await Promise.all([pool.end(), this.#addStandby(place)]);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([this.pooler?.stop(), this.#standby?.stop(), this.#primary.stop(), this.#pool.end()]);
  }

  async #addStandby(place: number): Promise<void> {
    this.#standby = await startStandby(this.#primary, { synchronous: true });
    this.#places[place] = this.#standby.url;
    // What was committed before it became synchronous.
    await this.#standby.caughtUp();
  }
}

function poolOf({ url }: RestartableServer): pg.Pool {
  return new pg.Pool({ connectionString: url, max: 2, options: "-c search_path=zonda,public" }).on("error", () => {});
}
