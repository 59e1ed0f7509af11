import { hideSecretFields, restoreSecretFields } from "../masking/json-text.ts";
import { MASK } from "../masking/masker.ts";
import { isWorthHiding, looksSecret } from "../masking/sensitive.ts";

export interface VariableDefinition {
  value: string;
  description?: string;
}

/** What anyone may read of a Variable's value. */
export function shownValue(key: string, value: string): string {
  return looksSecret(key) && isWorthHiding(value) ? MASK : hideSecretFields(value, looksSecret);
}

/** A mask that is written back stands for the secret that it hid. */
export function writtenValue(key: string, value: string, stored?: string): string {
  return stored !== undefined && value === shownValue(key, stored)
    ? stored
    : restoreSecretFields(value, stored, looksSecret);
}
