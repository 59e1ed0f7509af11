import { Webhook } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "../../task/copy-button.tsx";

export function WebhookAddresses({ webhooks }: { webhooks: readonly { name: string; url: string }[] }): ReactNode {
  return webhooks.map(({ name, url }) => (
    <span key={name} className="row">
      <Webhook size={13} aria-hidden />
      <span className="clipped" title={url}>
        {url}
      </span>
      <CopyButton title={`Copy the address of the webhook ${name}`} text={() => url} />
    </span>
  ));
}
