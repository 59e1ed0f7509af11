import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Masker } from "@zonda/core/masking";
import {
  nextVariable,
  secretsOfVariable,
  toConnection,
  type VariableDefinition,
  writtenByTask,
} from "@zonda/core/secrets";
import type { Secrets } from "@zonda/sdk/runtime";
import type { DevExport } from "../remote/dev-export.ts";

/** Lends a local run what the `zonda dev` in this folder stores, once a task asks. What the run sets stays with it. */
export function devSecrets(known: Masker): Secrets {
  const own = new Map<string, VariableDefinition | undefined>();
  const hasDev = existsSync(join(".zonda", "dev.json"));
  let reading: Promise<DevExport | undefined> | undefined;
  const stored = async (): Promise<DevExport | undefined> =>
    hasDev ? (reading ??= import("../remote/dev-export.ts").then(({ readDevExport }) => readDevExport())) : undefined;
  const find = async (key: string): Promise<VariableDefinition | undefined> => {
    const exported = own.has(key) ? undefined : (await stored())?.variables.get(key);
    return own.get(key) ?? (exported && nextVariable(key, exported));
  };
  return {
    async readVariable(key) {
      const variable = await find(key);
      if (variable) known.add(secretsOfVariable(variable));
      return variable?.value;
    },
    async writeVariable(key, value) {
      const written = writtenByTask(key, value, known, await find(key));
      known.add(secretsOfVariable(written));
      own.set(key, written);
    },
    deleteVariable: async (key) => void own.set(key, undefined),
    async listVariables() {
      const all = new Map<string, unknown>([...((await stored())?.variables ?? []), ...own]);
      return [...all.keys()].filter((key) => all.get(key)).sort();
    },
    async readConnection(id) {
      const definition = (await stored())?.connections.get(id);
      return definition && toConnection(id, definition);
    },
  };
}
