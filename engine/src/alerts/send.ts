import { randomUUID } from "node:crypto";
import { LIMITS } from "@zonda/core/limits";
import { formatDuration } from "@zonda/core/time";
import { fromJson } from "../database/stored-json.ts";
import type { Engine } from "../engine.ts";
import { type AlertDestination, type AlertMessage, type Digest, messageOf } from "./message.ts";
import { recordFailure, recordSent, takeMessage } from "./outbox.ts";

export interface SendResult {
  ok: boolean;
  /** Why it failed, or who did not get it. */
  problem?: string;
}

/** Sends the message that is due, if there is one. */
export async function sendDueAlerts(engine: Engine, destination: AlertDestination): Promise<void> {
  const row = await takeMessage(engine);
  if (!row) return;
  const message = messageOf(row.id, fromJson<Digest>(row.content), destination.publicUrl());
  const { ok, problem } = await deliver(destination, message);
  await (ok ? recordSent : recordFailure)(engine, row);
  const facts = { alertId: row.id, ...message.counts, problem };
  if (ok) engine.log[problem ? "warn" : "info"]({ event: "alertSent", ...facts }, "An alert was sent.");
  else
    engine.log.warn({ event: "alertFailed", ...facts }, `An alert was not sent, and will be tried again. ${problem}`);
}

/** At once, and past the outbox. */
export function sendTestAlert(destination: AlertDestination): Promise<SendResult> {
  const title = "Zonda: this is a test alert. Nothing has failed.";
  return deliver(destination, { id: randomUUID(), title, url: destination.publicUrl(), counts: {}, alerts: [] });
}

async function deliver(destination: AlertDestination, message: AlertMessage): Promise<SendResult> {
  const signal = AbortSignal.timeout(LIMITS.alertSendMs);
  try {
    return { ok: true, problem: await destination.send(message, signal) };
  } catch (error) {
    const late = `There was no answer within ${formatDuration(LIMITS.alertSendMs)}.`;
    return { ok: false, problem: signal.aborted ? late : error instanceof Error ? error.message : String(error) };
  }
}
