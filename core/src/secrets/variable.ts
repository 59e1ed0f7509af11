import { hideSecretFields, restoreSecretFields } from "../masking/json-text.ts";
import { MASK, Masker } from "../masking/masker.ts";
import { isWorthHiding, looksSecret } from "../masking/sensitive.ts";
import { secretsHeldBy } from "../masking/values.ts";

export interface VariableDefinition {
  value: string;
  description?: string;
  /** Those of other Variables and Connections that a task copied into it. */
  secrets?: string[];
}

/** What anyone may read of a Variable's value. */
export function shownValue(key: string, { value, secrets }: VariableDefinition): string {
  return secrets || (looksSecret(key) && isWorthHiding(value)) ? MASK : hideSecretFields(value, looksSecret);
}

/** A mask that is written back stands for the secret that it hid. */
export function writtenValue(key: string, given: string, stored?: VariableDefinition): VariableDefinition {
  const isUntouched = stored && given === shownValue(key, stored);
  const value = isUntouched ? stored.value : restoreSecretFields(given, stored?.value, looksSecret);
  return withCopiedSecrets(key, value, new Masker(stored?.secrets));
}

/** Notes those of the masker's secrets that the value holds, unless its names hide them already. */
export function withCopiedSecrets(key: string, value: string, masker: Masker): VariableDefinition {
  const isHidden = secretsHeldBy(shownValue(key, { value }), masker).length === 0;
  return isHidden ? { value } : { value, secrets: secretsHeldBy(value, masker) };
}
