import type { Keyring } from "./keyring.ts";
import type { SealingTransaction, SealingContext } from "./keys-in-use.ts";
import { rowName } from "./tables.ts";

// Sealed values lie in many places, the output store among them. So a rotation leaves them as they are, and seals
// again only the keys that they are under.

/** Gives the id of the key to seal values under, once that key is stored. */
export async function valueKeyInUse(
  { tx, keyIds: [id = ""], seal }: SealingTransaction,
  keyring: Keyring,
): Promise<string> {
  const sealed = seal(rowName("ValueKey", id), keyring.valueKey(id).toString("base64"));
  await tx.valueKey.createMany({ data: { id, sealed }, skipDuplicates: true });
  return id;
}

/** Those of the secret keys that were in use before this process's own. */
export async function learnValueKeys({ prisma, keyring }: SealingContext): Promise<void> {
  for (const { id, sealed } of await prisma.valueKey.findMany()) {
    keyring.addValueKey(id, Buffer.from(keyring.open<string>(rowName("ValueKey", id), sealed), "base64"));
  }
}
