import { isDeepStrictEqual } from "node:util";
import { rewriteHandle } from "@zonda/core/dags";
import { Masker, secretsHeldBy, secretsIn } from "@zonda/core/masking";
import type { ClaimedExecution, Report } from "@zonda/core/runs";
import { Declared, decode, decodeAnnotated, decodeDeclared, encode, type Encoded } from "@zonda/core/values";
import { rewriteValues } from "../executions/report-values.ts";
import { keepCarried } from "./carried.ts";
import type { Keyring } from "./keyring.ts";
import { withSealing, type SealingContext } from "./keys-in-use.ts";
import { valueKeyInUse } from "./value-keys.ts";

/** Params or an answer, as they are to be stored: sealed if they hold one of `known`, or what is declared or looks secret. */
export async function sealInput(
  context: SealingContext,
  data: Encoded,
  known: readonly string[] = [],
): Promise<Encoded> {
  if (known.length === 0 && secretsIn(decodeDeclared(data)).length === 0) return data;
  const { keyring } = context;
  return keyring.sealValue(await withSealing(context, (sealing) => valueKeyInUse(sealing, keyring)), data);
}

export function isSameInput(keyring: Keyring, one: Encoded, other: Encoded): boolean {
  return isDeepStrictEqual(decode(keyring.openValue(one)), decode(keyring.openValue(other)));
}

/** Seals the values of a report that holds these secrets, and keeps those for whoever must mask them. */
export async function sealReport(
  context: SealingContext,
  execution: ClaimedExecution,
  report: Report,
  secrets: readonly string[],
): Promise<Report> {
  const { keyring } = context;
  const keyId = await withSealing(context, async (sealing) => {
    await keepCarried(sealing, execution, secrets);
    return valueKeyInUse(sealing, keyring);
  });
  const seal = (data: Encoded): Encoded => keyring.sealValue(keyId, data);
  const sealed = await rewriteValues(report, seal);
  const { outcome } = sealed;
  if (outcome.type === "success" && outcome.updates) {
    const updates = outcome.updates.map(({ uri, data }) => ({
      uri,
      data: data && sealedIfHolding(data, secrets, seal),
    }));
    return { ...sealed, outcome: { ...outcome, updates } };
  }
  if (outcome.type !== "waiting") return sealed;
  return { ...sealed, outcome: { ...outcome, wait: rewriteHandle(outcome.wait, seal) } };
}

/** The data of an asset's update goes to other runs, which know of its secrets only what it declares. */
function sealedIfHolding(data: Encoded, secrets: readonly string[], seal: (data: Encoded) => Encoded): Encoded {
  if (secretsHeldBy(decode(data), new Masker(secrets)).length === 0) return data;
  return seal(encode(new Declared(true, decodeAnnotated(data)), "The update's data"));
}
