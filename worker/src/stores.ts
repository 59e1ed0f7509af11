import { type Masker, secretsInState } from "@zonda/core/masking";
import type { StoreServices } from "@zonda/core/runs";
import type { Engine } from "@zonda/engine";
import type { Claim } from "@zonda/engine/executions";
import { deleteStoreEntries, readStoreEntry, writeStoreEntry } from "@zonda/engine/state";
import type { Lease } from "./lease.ts";

export function storeServices(engine: Engine, lease: Lease, claim: Claim, masker: Masker): StoreServices {
  return {
    async readStoreEntry(owner, key) {
      const entry = await lease.persist(() => readStoreEntry(engine, claim, owner, key));
      masker.add(entry?.secrets ?? []);
      return entry?.data;
    },
    writeStoreEntry(owner, name, data) {
      const secrets = secretsInState(name, data, masker);
      return lease.persist(() => writeStoreEntry(engine, claim, owner, { name, data, secrets }));
    },
    deleteStoreEntries: (owner, key) => lease.persist(() => deleteStoreEntries(engine, claim, owner, key)),
  };
}
