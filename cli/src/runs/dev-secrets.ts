import type { Masker } from "@zonda/core/masking";
import { secretsOfVariable, type VariableDefinition, writtenByTask } from "@zonda/core/secrets";
import type { Secrets } from "@zonda/sdk/runtime";
import type { ExportedSecrets } from "./exported-secrets.ts";

/** Lends a local run what is stored. What the run sets stays with it. */
export function devSecrets(stored: ExportedSecrets, known: Masker): Secrets {
  const own = new Map<string, VariableDefinition | undefined>();
  const find = async (key: string): Promise<VariableDefinition | undefined> =>
    own.has(key) ? own.get(key) : stored.variable(key);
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
      const keys = new Set([...(await stored.variableKeys()), ...own.keys()]);
      return [...keys].filter((key) => !own.has(key) || own.get(key)).sort();
    },
    readConnection: (id) => stored.connection(id),
  };
}
