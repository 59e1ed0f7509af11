import { checkedParams, type Dag, labelsOfRun } from "@zonda/core/dags";
import { invalid, suggestion } from "@zonda/core/errors";
import { type Action, actionFor } from "@zonda/core/webhooks";
import { manifestOf } from "../authoring/manifest.ts";

/** What a sender posts. */
export interface TestDelivery {
  /** Its JSON, parsed. */
  body?: unknown;
  /** Those that the webhook's rules read. No signature is needed. */
  headers?: Record<string, string>;
}

/** What one of a DAG's webhooks would do with a delivery. It throws if the rules or the params' schema refuse it. */
export async function testWebhook(dag: Dag, name: string, { body, headers }: TestDelivery): Promise<Action> {
  const manifest = manifestOf(dag);
  const { dagId, webhooks = [], params } = manifest;
  const webhook = webhooks.find((each) => each.name === name);
  const names = webhooks.map((each) => each.name);
  if (!webhook) throw invalid(`The DAG "${dagId}" has no webhook "${name}".${suggestion(name, names)}`);
  const delivery = { body, headers: Object.fromEntries(new Headers(headers)), isForm: false };
  const action = actionFor(webhook.rules, delivery, params?.jsonSchema);
  if (action.type === "run") labelsOfRun(action.labels, await checkedParams(manifest, action.params ?? {}));
  return action;
}
