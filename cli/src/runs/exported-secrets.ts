import { existsSync } from "node:fs";
import { join } from "node:path";
import { nextVariable, toConnection } from "@zonda/core/secrets";
import type { StoredSecrets } from "@zonda/runner/loading";
import type { SecretsExport } from "../remote/secrets-export.ts";

export interface ExportedSecrets extends StoredSecrets {
  variableKeys(): Promise<string[]>;
}

/** A server's Variables and Connections. It is asked once, and only when one of them is wanted. */
export function exportedSecrets(read: () => Promise<SecretsExport | undefined>): ExportedSecrets {
  let reading: Promise<SecretsExport | undefined> | undefined;
  return {
    async variable(key) {
      const exported = (await (reading ??= read()))?.variables.get(key);
      return exported && nextVariable(key, exported);
    },
    variableKeys: async () => [...((await (reading ??= read()))?.variables.keys() ?? [])],
    async connection(id) {
      const definition = (await (reading ??= read()))?.connections.get(id);
      return definition && toConnection(id, definition);
    },
  };
}

/** What the `zonda dev` in this folder stores, if it is running. */
export function secretsOfDev(): ExportedSecrets {
  const hasDev = existsSync(join(".zonda", "dev.json"));
  return exportedSecrets(async () =>
    hasDev ? (await import("../remote/secrets-export.ts")).readDevExport() : undefined,
  );
}
