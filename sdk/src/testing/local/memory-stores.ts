import { instanceName, type StoreOwner, type StoreServices } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";

/** The state stores of one run, which start empty. */
export function memoryStores(): StoreServices {
  const stores = new Map<string, Map<string, Encoded>>();
  const storeOf = (owner: StoreOwner): Map<string, Encoded> => {
    const id = "uri" in owner ? `asset ${owner.uri}` : `task ${instanceName(owner)}`;
    const store = stores.get(id) ?? new Map<string, Encoded>();
    stores.set(id, store);
    return store;
  };
  return {
    readStoreEntry: async (owner, key) => storeOf(owner).get(key),
    async writeStoreEntry(owner, key, data) {
      storeOf(owner).set(key, data);
    },
    async deleteStoreEntries(owner, key) {
      if (key === undefined) storeOf(owner).clear();
      else storeOf(owner).delete(key);
    },
  };
}
