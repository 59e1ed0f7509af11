import { decode } from "@zonda/core/codec";
import type { RunServices } from "@zonda/core/execution";
import type { Masker } from "@zonda/core/masking/masker";
import { secretsIn, secretsOfConnection, secretsOfVariable } from "@zonda/core/masking/sensitive";
import { connectionIn, environmentName, variableIn } from "@zonda/core/secrets/environment";

/** Puts the environment before what is stored, and tells the masker of each secret before the runner has it. */
export function withSecrets(
  services: RunServices,
  { env, masker, print }: { env: NodeJS.ProcessEnv; masker: Masker; print(this: void, text: string): void },
): RunServices {
  return {
    ...services,
    async readVariable(key) {
      const value = variableIn(env, key) ?? (await services.readVariable(key));
      if (value !== undefined) masker.add(secretsOfVariable(key, value));
      return value;
    },
    async writeVariable(key, value) {
      masker.add(secretsOfVariable(key, value));
      await services.writeVariable(key, value);
      const name = environmentName(env, "VAR", key);
      if (name) print(`[zonda] The Variable "${key}" was set, but tasks here go on reading ${name}.\n`);
    },
    async readConnection(id) {
      const connection = connectionIn(env, id) ?? (await services.readConnection(id));
      if (connection) masker.add(secretsOfConnection(connection));
      return connection;
    },
    keepRendered(fields) {
      masker.add(secretsIn(decode(fields)));
      services.keepRendered(fields);
    },
  };
}
