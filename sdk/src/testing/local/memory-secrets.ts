import type { Connection } from "@zonda/core/secrets";
import type { Secrets } from "../../runtime/secrets.ts";

/** Variables and Connections that last as long as one local run. */
export function memorySecrets(
  variables = new Map<string, string>(),
  connections: ReadonlyMap<string, Connection> = new Map(),
): Secrets {
  return {
    readVariable: async (key) => variables.get(key),
    writeVariable: async (key, value) => void variables.set(key, value),
    deleteVariable: async (key) => void variables.delete(key),
    listVariables: async () => [...variables.keys()].sort(),
    // A copy, as a runner would get, since a body may change it.
    readConnection: async (id) => structuredClone(connections.get(id)),
  };
}
