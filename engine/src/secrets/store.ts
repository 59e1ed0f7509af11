import { Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import {
  type ConnectionDefinition,
  isName,
  requireName,
  unflaggedSecrecy,
  type VariableDefinition,
} from "@zonda/core/secrets";
import { Prisma, type Transaction } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import { type SealingTransaction, withSealing } from "./keys-in-use.ts";
import { rowName } from "./tables.ts";

export interface SealedRow {
  id: string;
  sealed: string;
}

/** A table of named things whose whole content is encrypted. */
export class Store<Content> {
  readonly table: "Variable" | "Connection";
  readonly topic: string;
  readonly #from: Prisma.Sql;
  readonly #upgrade: (stored: Content, id: string) => Content;

  /** No SQL can look into a row, so `upgrade` makes today's content of an older row whenever that is opened. */
  constructor(table: "Variable" | "Connection", topic: string, upgrade: (stored: Content, id: string) => Content) {
    this.#upgrade = upgrade;
    this.table = table;
    this.topic = topic;
    this.#from = Prisma.raw(`"${table}"`);
  }

  open({ keyring }: Engine, { id, sealed }: SealedRow): Content {
    return this.#upgrade(keyring.open(rowName(this.table, id), sealed), id);
  }

  async read(engine: Engine, id: string, client: Transaction = engine.prisma): Promise<Content | undefined> {
    return (await this.readMany(engine, isName(id) ? [id] : [], client)).get(id);
  }

  /** In the order of their names. */
  async readMany(
    engine: Engine,
    ids: readonly string[] | "all",
    client: Transaction = engine.prisma,
  ): Promise<Map<string, Content>> {
    const wanted = ids === "all" ? Prisma.sql`true` : Prisma.sql`id = ANY(${ids}::text[])`;
    const rows = await client.$queryRaw<SealedRow[]>`SELECT id, sealed FROM ${this.#from} WHERE ${wanted} ORDER BY id`;
    return new Map(rows.map((row) => [row.id, this.open(engine, row)]));
  }

  /**
   * Gives `change` what is stored under these names, and stores what it returns, all or nothing. No other write comes
   * between the two.
   */
  async update(
    engine: Engine,
    ids: readonly string[],
    change: (stored: Map<string, Content>, tx: Transaction) => Map<string, Content> | Promise<Map<string, Content>>,
  ): Promise<void> {
    for (const id of ids) requireName(this.table, id);
    await withSealing(engine, async (sealing) => {
      const changed = await change(await this.readMany(engine, ids, sealing.tx), sealing.tx);
      await this.#write(sealing, changed, engine.now());
    });
    engine.bus.announce(this.topic);
  }

  /** With no `check` the row is not opened, so that one which is damaged can be deleted. */
  async delete(engine: Engine, id: string, check?: (stored: Content) => void): Promise<void> {
    await withSealing(engine, async ({ tx }) => {
      const stored = check && (await this.read(engine, id, tx));
      if (stored) check(stored);
      if (!isName(id) || (await tx.$executeRaw`DELETE FROM ${this.#from} WHERE id = ${id}`) === 0)
        throw this.missing(id);
    });
    engine.bus.announce(this.topic);
  }

  missing(id: string): Refusal {
    return new Refusal("NOT_FOUND", `There is no ${this.table} "${id}".`);
  }

  async #write({ tx, seal }: SealingTransaction, contents: Map<string, Content>, now: Date): Promise<void> {
    const texts = Array.from(contents, ([id, content]) => {
      if (bytesOf(content) <= LIMITS.secretBytes) return seal(rowName(this.table, id), content);
      const limit = `the limit of ${LIMITS.secretBytes / 2 ** 20} MiB`;
      throw new Refusal("INVALID", `The ${rowName(this.table, id)} is larger than ${limit}.`);
    });
    await tx.$executeRaw`
      INSERT INTO ${this.#from} (id, sealed, "updatedAt")
      SELECT id, sealed, ${now}::timestamptz FROM unnest(${[...contents.keys()]}::text[], ${texts}::text[]) AS new (id, sealed)
      ON CONFLICT (id) DO UPDATE SET (sealed, "updatedAt") = (excluded.sealed, excluded."updatedAt")`;
  }
}

export const variables = new Store<VariableDefinition>("Variable", topics.variables, (stored, key) =>
  Object.hasOwn(stored, "secret") ? stored : { ...stored, ...unflaggedSecrecy(key, stored) },
);
export const connections = new Store<ConnectionDefinition>("Connection", topics.connections, (stored) => stored);

/** Of what its user gave, so a Variable's flag does not count. */
function bytesOf(content: unknown): number {
  return Object.entries(content ?? {})
    .filter(([name]) => name !== "secret" && name !== "chosenBy")
    .reduce((sum, [, field]) => sum + Buffer.byteLength(String(field ?? "")), 0);
}
