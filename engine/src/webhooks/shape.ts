import { DELIVERY_PATH, SIGNATURE_SCHEMES, WEBHOOK_NAME, type WebhookSpec } from "@zonda/core/webhooks";
import { z } from "zod";

const path = z.string().regex(DELIVERY_PATH);
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const pick = z.union([path, z.object({ value: scalar })]);
const picks = z.array(z.tuple([z.string(), pick]));
const fields = z.union([path, picks]);
const when = z.array(z.tuple([path, z.array(scalar)]));
const eventName = z.union([z.string(), z.object({ prefix: z.string().min(1), from: path })]);

/** A webhook in a manifest that `zonda deploy` sends. */
export const WEBHOOK_SHAPE: z.ZodType<WebhookSpec> = z.object({
  name: z.string().regex(WEBHOOK_NAME),
  signature: z.object({ scheme: z.enum(SIGNATURE_SCHEMES), connection: z.string() }).optional(),
  id: path.optional(),
  rules: z.array(
    z.discriminatedUnion("type", [
      z.object({ when, type: z.literal("run"), params: fields, labels: picks.optional() }),
      z.object({ when, type: z.literal("event"), name: eventName, key: pick.optional(), data: fields }),
    ]),
  ),
});
