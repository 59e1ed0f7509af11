export const SIGNATURE_SCHEMES = ["standard", "github", "stripe"] as const;
export type SignatureScheme = (typeof SIGNATURE_SCHEMES)[number];

/** It is a step of a URL, and a part of run ids. */
export const WEBHOOK_NAME = /^\w[\w-]{0,49}$/;
/** A token must never be stored, so the headers that carry one can't be read. */
export const DELIVERY_PATH = /^(body(\.[^.]+)*|headers\.(?!(proxy-)?authorization$|cookie$)[a-z\d_-]+)$/;

export type Scalar = string | number | boolean;

/** A path into a delivery, such as "body.data.id" or "headers.x-github-event", or a constant. */
export type PickSpec = string | { value: Scalar };

/** A webhook that a DAG declares. It is data, because a server runs no user's code. */
export interface WebhookSpec {
  name: string;
  /** Absent if only a token lets a delivery in. */
  signature?: { scheme: SignatureScheme; connection: string };
  /** The path of a delivery's id, if it is not where the scheme has it. */
  id?: string;
  /** The first that matches applies. */
  rules: RuleSpec[];
}

export type RuleSpec = { when: [path: string, anyOf: Scalar[]][] } & (
  | { type: "run"; params: string | [name: string, PickSpec][]; labels?: [name: string, PickSpec][] }
  | {
      type: "event";
      name: string | { prefix: string; from: string };
      key?: PickSpec;
      data: string | [name: string, PickSpec][];
    }
);

export function webhookPath(dagId: string, name: string): string {
  return `/webhooks/dags/${encodeURIComponent(dagId)}/${name}`;
}
