import { PrismaPg } from "@prisma/adapter-pg";
import { forgetIfLarge } from "./debug-history.ts";
import { PrismaClient, type Prisma } from "./generated/client/client.ts";
import { migrate, readMigrations } from "./migrations.ts";
import { connectToServer, type ServerLocation } from "./server.ts";
import { statementNamer } from "./statement-names.ts";
import type { Store } from "./store.ts";
import { compileWasmSparingly } from "./wasm-compiler.ts";

export { FolderInUseError } from "./embedded/folder-in-use-error.ts";
export * from "./generated/client/client.ts";
export type { Schema } from "./installation-schema.ts";
export { HostsError } from "./server-pool.ts";
export { statementName } from "./statement-names.ts";

export type Transaction = Prisma.TransactionClient;

/** A PostgreSQL server, or a folder for the embedded database to keep its files in. */
export type DatabaseLocation = ServerLocation | { folder: string };

export interface DatabaseOptions {
  /** Hears of faults that belong to no query: a lost connection, or failed housekeeping. */
  onError?(this: void, error: Error): void;
  /** Hears why a migration takes long. */
  onMigrating?(this: void, message: string): void;
  onWarning?(this: void, message: string): void;
}

export interface Database extends Pick<Store, "pool" | "schema" | "listeners">, AsyncDisposable {
  prisma: PrismaClient;
  /**
   * An embedded database has one session, which a transaction holds until it ends. Inside a transaction use only its
   * own client: a query through `prisma` or `pool` would wait for it.
   */
  embedded: boolean;
  /** Where an embedded one keeps its files. */
  folder?: string;
  /** Waits until every client taken from `pool` is given back. */
  close(): Promise<void>;
}

/** Opens the database, and brings its tables up to date. */
export async function openDatabase(location: DatabaseLocation, options: DatabaseOptions = {}): Promise<Database> {
  compileWasmSparingly();
  const store = await openStore(location, options.onError ?? (() => {}));
  const { pool, schema, listeners, warning } = store;
  if (warning) options.onWarning?.(warning);
  try {
    await migrate(store.pool, await readMigrations(), {
      embedded: "folder" in location,
      onProgress: options.onMigrating,
    });
  } catch (error) {
    await store.close();
    throw error;
  }

  const nameOf = statementNamer();
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool, {
      schema: schema.name,
      // The one hook that sees every statement.
      statementNameGenerator(query) {
        forgetIfLarge(query.args);
        return nameOf(query);
      },
    }),
    // Prisma's own 2 s and 5 s would fail a large batch, or any batch on a busy machine.
    transactionOptions: { maxWait: 120_000, timeout: 120_000 },
    errorFormat: "minimal",
  });
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => (closed ??= prisma.$disconnect().finally(() => store.close()));
  const folder = "folder" in location ? location.folder : undefined;
  return {
    prisma,
    pool,
    schema,
    listeners,
    embedded: "folder" in location,
    folder,
    close,
    [Symbol.asyncDispose]: close,
  };
}

/** Without migrating it. */
export async function openStore(location: DatabaseLocation, onError: (error: Error) => void): Promise<Store> {
  if ("url" in location) return connectToServer(location, onError);
  const { openEmbedded } = await import("./embedded/open.ts");
  return openEmbedded(location.folder, onError);
}
