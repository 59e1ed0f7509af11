import { decode } from "@zonda/core/values";
import type { Api, CallOptions } from "./api.ts";
import { encoded, refuseUnknown } from "./arguments.ts";
import { ClientError } from "./client-error.ts";
import { allNodes, PAGE_INFO } from "./pages.ts";

/** What an event carries. */
export interface SendEventOptions extends CallOptions {
  /** What it is about, such as an order's id. Only waits with the same key get it. */
  key?: string | number;
  /** The output of the tasks that wait for it. */
  data?: unknown;
  /** The same event sent again then counts once, so it is safe to repeat. */
  id?: string;
}

/** An event that the server has stored. */
export interface SentEvent {
  /** What kind of event it is. */
  name: string;
  /** What it is about, or null. */
  key: string | null;
  /** The sender's, or else a random one. */
  id: string;
  /** When it was first stored. */
  sentAt: Date;
}

/** A task that was given an event. */
export interface EventDelivery {
  /** The id of its DAG. */
  dagId: string;
  /** The id of its run. */
  runId: string;
  /** The task's id. */
  taskId: string;
  /** Which element, or null if the task is not mapped. */
  mapIndex: number | null;
  /** Why its schema refused the data, if it did. */
  refusal: string | null;
}

/** An event, and what has become of it. */
export interface StoredEvent extends SentEvent {
  /** With secrets masked. A viewer gets none. */
  data: unknown;
  /** Who sent it. */
  sentBy: string;
  /** The first 10 tasks that were given it. */
  deliveries: EventDelivery[];
  /** How many were. */
  deliveryCount: number;
}

/** Which events to list. */
export interface EventFilter extends CallOptions {
  /** Only those with this name. */
  name?: string;
  /** Only those with this key. */
  key?: string | number;
  /** The most to give. Default 100. */
  limit?: number;
}

const SENT = { name: true, key: true, id: true, sentAt: true } as const;
const DELIVERY = { dagId: true, runId: true, taskId: true, mapIndex: true, refusal: true } as const;

export async function sendEvent(api: Api, name: string, options: SendEventOptions): Promise<SentEvent> {
  refuseUnknown("sendEvent", options, ["key", "data", "id", "signal"]);
  const { key, data, id, signal } = options;
  const __args = { name, key: keyText(key), id, encodedData: encoded(data, "The event's data") };
  const { sendEvent: sent } = await api.mutate({ sendEvent: { __args, ...SENT } }, { signal });
  return { ...sent, sentAt: new Date(sent.sentAt) };
}

export async function listEvents(api: Api, options: EventFilter): Promise<StoredEvent[]> {
  refuseUnknown("events", options, ["name", "key", "limit", "signal"]);
  const { name, key, limit = 100, signal } = options;
  const deliveries = { __args: { first: 10 }, nodes: DELIVERY, totalCount: true };
  const nodes = { ...SENT, sentBy: true, data: { encoded: true }, deliveries };
  const found = await allNodes(async (page) => {
    const __args = { ...page, name, key: keyText(key) };
    return (await api.query({ events: { __args, nodes, pageInfo: PAGE_INFO } }, { signal })).events;
  }, limit);
  return found.map((event) => ({
    ...event,
    sentAt: new Date(event.sentAt),
    data: event.data ? decode(event.data.encoded) : undefined,
    deliveries: event.deliveries.nodes,
    deliveryCount: event.deliveries.totalCount,
  }));
}

function keyText(key: string | number | undefined): string | undefined {
  if (key === undefined || typeof key === "string") return key;
  if (Number.isFinite(key)) return String(key);
  throw new ClientError("INVALID", "An event's key is a string or a number.");
}
