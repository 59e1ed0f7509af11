import { declaredIn, type Masker, secretsIn } from "@zonda/core/masking";
import type { RunnerServices, RunServices } from "@zonda/core/runs";
import {
  connectionIn,
  environmentName,
  nextVariable,
  secretsOfConnection,
  secretsOfVariable,
  variableIn,
} from "@zonda/core/secrets";
import { Declared, decode } from "@zonda/core/values";

/**
 * Puts the environment before what is stored, and tells the masker of each secret before the runner has it. Of a stored
 * Variable `services` tell it, since they know its flag.
 */
export function withSecrets(
  services: RunServices,
  { env, masker, print }: { env: NodeJS.ProcessEnv; masker: Masker; print(this: void, text: string): void },
): RunnerServices {
  return {
    ...services,
    async readVariable(key) {
      const value = variableIn(env, key);
      if (value === undefined) return services.readVariable(key);
      masker.addLasting(secretsOfVariable(nextVariable(key, { value })));
      return value;
    },
    async writeVariable(key, value, description) {
      await services.writeVariable(key, value, description).catch((error: unknown) => {
        masker.add(secretsOfVariable(nextVariable(key, { value })));
        throw error;
      });
      const name = environmentName(env, "VAR", key);
      if (name) print(`[zonda] The Variable "${key}" was set, but tasks here go on reading ${name}.\n`);
    },
    async readConnection(id) {
      const connection = connectionIn(env, id) ?? (await services.readConnection(id));
      if (connection) masker.addLasting(secretsOfConnection(connection));
      return connection;
    },
    declare(value, as) {
      const texts = declaredIn(new Declared(as === "secret", decode(value)), as);
      if (as === "secret") masker.add(texts);
      else masker.addPlain(texts);
      return Promise.resolve();
    },
    keepRendered(fields) {
      masker.addGuessed(secretsIn(decode(fields)));
      services.keepRendered(fields);
    },
  };
}
