import type { Encoded } from "../values/codec.ts";

/** A task instance of the caller's run, or an asset. */
export type StoreOwner = { taskId: string; mapIndex: number } | { uri: string };

/** Airflow's task and asset state stores. Unlike `ctx.state`, a write is kept at once, however its attempt ends. */
export interface StoreServices {
  readStoreEntry(owner: StoreOwner, key: string): Promise<Encoded | undefined>;
  writeStoreEntry(owner: StoreOwner, key: string, data: Encoded): Promise<void>;
  /** All of the owner's, if there is no key. */
  deleteStoreEntries(owner: StoreOwner, key?: string): Promise<void>;
}
