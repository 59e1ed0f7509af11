import type { RunFacts, StateWrite } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import type { State } from "@zonda/prisma/database";
import type { Keyring } from "../secrets/keyring.ts";
import { type SealingContext, withSealing } from "../secrets/keys-in-use.ts";
import { valueKeyInUse } from "../secrets/value-keys.ts";

/** A value as its task set it, and the secrets that it holds. */
export function openState(
  keyring: Keyring,
  { data, secrets }: Pick<State, "data" | "secrets">,
): { data: Encoded; secrets: string[] } {
  return { data: keyring.openValue(data), secrets: JSON.parse(keyring.openValue(secrets ?? "[]")) as string[] };
}

export async function readState(
  { prisma, keyring }: SealingContext,
  { dagId, perKey: key = "" }: RunFacts,
  name: string,
): Promise<{ data: Encoded; secrets: string[]; version: string } | undefined> {
  const row = await prisma.state.findUnique({ where: { dagId_key_name: { dagId, key, name } } });
  return row ? { ...openState(keyring, row), version: row.version } : undefined;
}

/** Seals the values that hold secrets. State outlives its run, so it keeps those secrets itself. */
export async function sealState(
  context: SealingContext,
  writes: readonly { name: string; data: Encoded | null; secrets: string[] }[],
): Promise<StateWrite[]> {
  const { keyring } = context;
  const hasSecrets = writes.some(({ secrets }) => secrets.length > 0);
  const keyId = hasSecrets ? await withSealing(context, (sealing) => valueKeyInUse(sealing, keyring)) : "";
  return writes.map(({ name, data, secrets }) =>
    data === null || secrets.length === 0
      ? { name, data }
      : { name, data: keyring.sealValue(keyId, data), secrets: keyring.sealValue(keyId, JSON.stringify(secrets)) },
  );
}
