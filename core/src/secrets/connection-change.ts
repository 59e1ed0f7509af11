import { aboutConnection, parseDefinition } from "../connection.ts";
import { restoreSecretFields } from "../masking/json-text.ts";
import { MASK } from "../masking/masker.ts";
import { looksSecretInExtra, secretsIn } from "../masking/sensitive.ts";
import { type ConnectionDefinition, invalid, toDefinition } from "./definition.ts";

/** A field that is left out stays as it is, and null empties one. */
export type ConnectionChange = { [Field in keyof ConnectionDefinition]?: ConnectionDefinition[Field] | null } & {
  /** In the URI or JSON form. It replaces every field, but for a password or description that it leaves out. */
  uri?: string | null;
};

/** What decides where a connection's secrets are sent, and how safely. */
const DESTINATION = ["type", "host", "port", "schema", "extra"] as const;

export interface Changed {
  definition: ConnectionDefinition;
  /** Whether it sets or removes a secret, or would send one somewhere else. */
  touchesSecrets: boolean;
}

export function applyChange(id: string, { uri, ...fields }: ConnectionChange, stored?: ConnectionDefinition): Changed {
  const given = {
    ...(uri != null && parseDefinition(id, uri)),
    ...Object.fromEntries(Object.entries(fields).filter(([, field]) => field !== undefined)),
  };
  const kept = uri == null ? stored : { password: stored?.password, description: stored?.description };
  const definition = aboutConnection(id, () => {
    const merged = { ...kept, ...given };
    if (!merged.type) throw invalid("it needs a type, such as postgres or http.");
    const password = merged.password === MASK ? stored?.password : merged.password;
    return toDefinition({
      ...merged,
      password,
      extra: merged.extra && restoreSecretFields(merged.extra, stored?.extra),
    });
  });
  // Even a secret that is the same as the stored one counts, or the answer would tell whether a guess is right.
  const givesSecret = holdsSecret(given);
  const differs = [...DESTINATION, "password" as const].some((field) => definition[field] !== stored?.[field]);
  return { definition, touchesSecrets: givesSecret || (stored !== undefined && holdsSecret(stored) && differs) };
}

export function holdsSecret({ password, extra }: Pick<ConnectionChange, "password" | "extra">): boolean {
  return [password, ...secretsIn(extra, looksSecretInExtra)].some((secret) => secret && secret !== MASK);
}
