export { type Action, actionFor, type Delivery, valueAt } from "./rules.ts";
export {
  DELIVERY_PATH,
  type PickSpec,
  type RuleSpec,
  type Scalar,
  SIGNATURE_SCHEMES,
  type SignatureScheme,
  WEBHOOK_NAME,
  webhookPath,
  type WebhookSpec,
} from "./spec.ts";
