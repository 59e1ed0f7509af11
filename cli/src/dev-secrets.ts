import { existsSync } from "node:fs";
import { join } from "node:path";
import { toConnection } from "@zonda/core/connection";
import type { Masker } from "@zonda/core/masking/masker";
import { memorySecrets } from "@zonda/sdk/local/memory-secrets";
import type { Secrets } from "@zonda/sdk/run/secrets";
import type { DevExport } from "./remote/dev-export.ts";

/** Lends a local run what the `zonda dev` in this folder stores, once a task asks. What the run sets stays with it. */
export function devSecrets(known: Masker): Secrets {
  const own = memorySecrets();
  if (!existsSync(join(".zonda", "dev.json"))) return own;
  let reading: Promise<DevExport | undefined> | undefined;
  const stored = (): Promise<DevExport | undefined> =>
    (reading ??= import("./remote/dev-export.ts").then(({ readDevExport }) => readDevExport()));
  return {
    ...own,
    async readVariable(key) {
      const written = await own.readVariable(key);
      if (written !== undefined) return written;
      const variable = (await stored())?.variables.get(key);
      known.add(variable?.secrets ?? []);
      return variable?.value;
    },
    async readConnection(id) {
      const definition = (await stored())?.connections.get(id);
      return definition && toConnection(id, definition);
    },
  };
}
