import { readGraph } from "@zonda/engine/dags";
import { type ShownWebhook, shownWebhooks } from "@zonda/engine/webhooks";
import { counted } from "../limits.ts";
import { builder } from "./builder.ts";
import { DagType } from "./dag.ts";

const WebhookType = builder.objectRef<ShownWebhook>("Webhook").implement({
  description: "An address that a DAG declares, at which a POST starts a run or sends an event.",
  fields: (t) => ({
    name: t.exposeString("name", { description: "Its name in the DAG's `webhooks`." }),
    url: t.exposeString("url", {
      description: "What to give the sender. It begins with ZONDA_PUBLIC_URL, if that is set.",
    }),
    scheme: t.exposeString("scheme", {
      nullable: true,
      description: 'How deliveries are signed: "standard", "github" or "stripe". Null if they need a token.',
    }),
    connection: t.exposeString("connection", {
      nullable: true,
      description: "The id of the Connection that holds the signing secret.",
    }),
  }),
});

builder.objectField(DagType, "webhooks", (t) =>
  t.field({
    type: [WebhookType],
    description: "The webhooks that it declares. A removed DAG has none.",
    resolve: async ({ versionId, removedAt }, _, { session }) =>
      removedAt ? [] : counted(session, shownWebhooks(session, (await readGraph(session, versionId)).manifest), 200),
  }),
);
