import { type EventAddress, eventKey, eventName } from "@zonda/core/dags";
import { type Graph, waitsUpstreamOf } from "@zonda/core/planner";
import { type EventTaken, type EventWanted, type InstanceId, instanceName } from "@zonda/core/runs";
import { encode, type Encoded } from "@zonda/core/values";
import { asGiven, listOf, options, type Reader } from "../../authoring/build/readers.ts";

export interface GivenEvent extends EventAddress {
  /** Its place in the list, such as "events[0]". */
  id: string;
  data: Encoded;
}

const readEvent = options({ name: asGiven, key: asGiven, data: asGiven });

export const readGivenEvents: Reader<GivenEvent[]> = listOf((value, id) => {
  const { name, key, data } = readEvent(value, id);
  return { id, name: eventName(name), key: key === undefined ? "" : eventKey(key), data: encode(data, `${id}.data`) };
});

/** The events of one run with no server, given out as the engine gives those that came early. */
export class MemoryEvents {
  /** Each with the ids of the tasks that have it, by instance name. */
  readonly #events: (GivenEvent & { takers: Map<string, string> })[];

  constructor(events: readonly GivenEvent[]) {
    this.#events = events.map((event) => ({ ...event, takers: new Map() }));
  }

  take(graph: Graph, instance: InstanceId, { name, key, refused }: EventWanted): EventTaken {
    const upstream = new Set(waitsUpstreamOf(graph, instance.taskId));
    const matching = this.#events.filter((event) => event.name === name && event.key === key);
    const refusedAt = matching.findIndex(({ id }) => id === refused?.id);
    matching[refusedAt]?.takers.delete(instanceName(instance));
    const next = matching
      .slice(refusedAt + 1)
      .find(({ takers }) => ![...takers.values()].some((id) => upstream.has(id)));
    if (!next) return { refused };
    next.takers.set(instanceName(instance), instance.taskId);
    return { id: next.id, data: next.data };
  }
}
