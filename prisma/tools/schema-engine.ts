import { readFile } from "node:fs/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import {
  bindMigrationAwareSqlAdapterFactory,
  ColumnTypeEnum,
  type SqlQuery,
  type SqlResultSet,
} from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import pg from "pg";

// Node has WebAssembly, but TypeScript declares it only together with the DOM.
declare const WebAssembly: {
  instantiate(bytes: Uint8Array, imports: object): Promise<{ instance: { exports: { __wbindgen_start(): void } } }>;
};

// The package's own entry imports its .wasm file as a module, which Node 20 cannot do.
const wasm = new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg"));
const { instance } = await WebAssembly.instantiate(await readFile(wasm), { "./schema_engine_bg.js": bindings });
Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const oid = { char: 18, charArray: 1002, nameArray: 1003, textArray: 1009, uuid: 2950 };

/** The engine reads catalog types that the adapter refuses. It reads no uuid, so that can carry "char" through. */
const standIns = new Map([
  [oid.char, oid.uuid],
  [oid.charArray, oid.textArray],
  [oid.nameArray, oid.textArray],
]);

class CatalogAdapterFactory extends PrismaPg {
  override async connect(): ReturnType<PrismaPg["connect"]> {
    const adapter = await super.connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (query: SqlQuery): Promise<SqlResultSet> => {
      const result = await queryRaw(query);
      const columnTypes = result.columnTypes.map((type) =>
        type === ColumnTypeEnum.Uuid ? ColumnTypeEnum.Character : type,
      );
      return { ...result, columnTypes };
    };
    return adapter;
  }
}

/** Prisma's schema engine, as WebAssembly, on a pool that has no clients yet. */
export function createSchemaEngine(pool: pg.Pool, schema: string): Promise<bindings.SchemaEngine> {
  pool.on("connect", (client) => {
    if (!(client instanceof pg.Client)) return;
    client.connection.prependListener("rowDescription", ({ fields }: { fields: pg.FieldDef[] }) => {
      for (const field of fields) field.dataTypeID = standIns.get(field.dataTypeID) ?? field.dataTypeID;
    });
  });
  const adapter = bindMigrationAwareSqlAdapterFactory(new CatalogAdapterFactory(pool));
  return bindings.SchemaEngine.new({ datamodels: [["schema.prisma", schema]] }, () => {}, adapter);
}
