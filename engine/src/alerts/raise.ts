import type { Alert } from "@zonda/core/alerts";
import { type LoadError, STILL_LOADING } from "@zonda/core/dags";
import { describeFailure, storableFailure } from "@zonda/core/errors";
import { Masker, secretsIn } from "@zonda/core/masking";
import type { Transaction } from "@zonda/prisma/database";
import { oneLine } from "./message.ts";

/** In the transaction that stores their cause, so that neither is stored without the other. */
export async function raiseAlerts(tx: Transaction, alerts: readonly Alert[]): Promise<void> {
  if (alerts.length === 0) return;
  await tx.alert.createMany({ data: alerts.map((alert) => ({ ...alert, cause: fitToSend(alert.cause) })) });
}

/** For a cause that is not stored. */
export function raiseAlert({ prisma }: { prisma: Transaction }, alert: Alert): Promise<void> {
  return raiseAlerts(prisma, [alert]);
}

/** An error that the deploy before had too is no news, nor is a file that is only slow. */
export async function alertOfLoadErrors(
  tx: Transaction,
  source: string,
  errors: readonly LoadError[],
  before: readonly LoadError[],
  at: Date,
): Promise<void> {
  const known = new Set(before.map(({ file, failure }) => `${file}\n${failure.message}`));
  const news = errors.filter(
    ({ file, failure }) =>
      failure.name !== STILL_LOADING.name && !known.has(`${file}\n${storableFailure(failure).message}`),
  );
  await raiseAlerts(
    tx,
    news.map(({ file, failure }) => {
      const cause = `In the source "${source}": ${describeFailure(storableFailure(failure))}`;
      return { kind: "loadError", subject: file, runId: null, cause, at };
    }),
  );
}

/** It leaves the installation, so the password of a URL that no Connection holds is masked too, before the cut. */
function fitToSend(cause: string): string {
  return oneLine(new Masker(secretsIn(cause)).mask(cause));
}
