export { type ShownWebhook, shownWebhooks } from "./declared.ts";
export type { WebhookTarget } from "./receive.ts";
