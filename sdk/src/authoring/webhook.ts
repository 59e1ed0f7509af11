import type { SignatureScheme } from "@zonda/core/webhooks";

type Scalar = string | number | boolean;

/** A place in a delivery: its whole body, a part such as "body.data.items.0.id", or a header, in lower case. */
export type DeliveryPath = "body" | `body.${string}` | `headers.${string}`;

/** What is at a path, or a constant. */
type Picked<T = Scalar> =
  | DeliveryPath
  | {
      /** The same for every delivery. */
      value: T & Scalar;
    };

interface Matching {
  /** Each path must have this value, or one of these. Default: every delivery matches. */
  when?: { readonly [path in DeliveryPath]?: Scalar | readonly Scalar[] };
}

interface StartsRun<P> extends Matching {
  /** Starts a run. Where each param is, or the path of an object that has them all. */
  params: DeliveryPath | { readonly [K in keyof P]: Picked<P[K]> };
  /** Where each of the run's labels is. One that a delivery lacks is left out. */
  labels?: Readonly<Record<string, Picked>>;
  /** A rule starts a run or sends an event, and not both. */
  event?: never;
}

interface SendsEvent extends Matching {
  /** Sends the event of this name. */
  event:
    | string
    | {
        /** What the name begins with, such as "stripe.", so that a sender can't send just any event. */
        prefix: string;
        /** Where the rest of the name is. */
        from: DeliveryPath;
      };
  /** The event's key. Default none. */
  key?: Picked;
  /** The event's data: a path, or where each of its fields is. Default "body". */
  data?: DeliveryPath | Readonly<Record<string, Picked>>;
  /** A rule starts a run or sends an event, and not both. */
  params?: never;
}

/** An address at which a POST starts a run or sends an event. `P` is the params that a trigger gives. */
export interface Webhook<P = Record<string, unknown>> {
  /** Lets in a sender that signs what it sends. Without it, a delivery needs a token. */
  signature?: {
    /** Standard Webhooks, GitHub's or Stripe's. */
    scheme: SignatureScheme;
    /** The id of the Connection whose password is the signing secret. */
    connection: string;
  };
  /** Deliveries with the same value here count once. Default: the scheme's delivery id, or else `Idempotency-Key`. */
  id?: DeliveryPath;
  /** The first rule that matches applies, and a delivery that none matches is ignored. Default: the body is the params. */
  rules?: readonly (StartsRun<P> | SendsEvent)[];
}
