import type { StoredEvent } from "@zonda/client";
import { describeEvent } from "@zonda/core/dags";
import { toJson } from "@zonda/core/values";
import { parseJson } from "../input/json-options.ts";
import { connect } from "../remote/server.ts";
import { taskName } from "../runs/view.ts";
import { printJson, stdout } from "../terminal/screen.ts";
import { table } from "../terminal/table.ts";
import { count, inline, paint } from "../terminal/text.ts";
import { instant } from "../terminal/times.ts";
import type { JsonOption } from "../usage/options.ts";

export interface SendOptions extends JsonOption {
  key?: string;
  data?: string;
  id?: string;
}

export interface ListOptions extends JsonOption {
  key?: string;
  limit: number;
}

export async function sendEvent(name: string, { key, id, json, data: text }: SendOptions): Promise<void> {
  const data = text === undefined ? undefined : parseJson("--data", text);
  const sent = await connect().sendEvent(name, { key, data, id });
  if (json) return printJson(sent);
  stdout.print(inline(`Sent the event ${describeEvent({ name, key: key ?? "" })}. Its id is ${sent.id}.`));
}

export async function listEvents(name: string | undefined, { key, limit, json }: ListOptions): Promise<void> {
  const events = await connect().events({ name, key, limit });
  if (json) return printJson(events.map((event) => ({ ...event, data: toJson(event.data) ?? null })));
  if (events.length === 0) return stdout.print("No such events are kept. Send one with `zonda events send <name>`.");
  const rows = events.map((event) => [
    paint("bold", inline(event.name)),
    inline(event.key ?? ""),
    inline(event.id),
    instant(event.sentAt),
    takers(event),
  ]);
  stdout.print(table(rows, { head: ["EVENT", "KEY", "ID", "SENT", "GIVEN TO"], width: stdout.width }));
}

function takers({ deliveries: [first], deliveryCount }: StoredEvent): string {
  if (!first) return paint("dim", "no task yet");
  const task = `${inline(first.dagId)} ${inline(first.runId)} ${taskName(first)}`;
  const refusal = first.refusal === null ? "" : ` (refused: ${inline(first.refusal)})`;
  return task + refusal + (deliveryCount > 1 ? ` and ${count(deliveryCount - 1)} more` : "");
}
