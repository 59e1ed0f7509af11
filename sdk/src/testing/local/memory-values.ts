import type { Changes, RunSnapshot } from "@zonda/core/planner";
import {
  type InstanceId,
  instanceName,
  type FoundValue,
  type LookupServices,
  type RunFacts,
  UNMAPPED,
  type ValueName,
  type ValueQuery,
  type ValueReaders,
} from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";

/** The outputs and XComs of one run. */
export class MemoryValues {
  readonly #values = new Map<string, Map<ValueName, Encoded>>();

  apply({ forgotten, values }: Changes): void {
    for (const id of forgotten) this.#values.delete(instanceName(id));
    for (const value of values) {
      const own = this.#values.get(instanceName(value)) ?? new Map<ValueName, Encoded>();
      this.#values.set(instanceName(value), own.set(value.name, value.data));
    }
  }

  get(id: InstanceId, name: ValueName): Encoded | undefined {
    return this.#values.get(instanceName(id))?.get(name);
  }

  /** A local run has no history, so it finds only its own values. */
  lookups(snapshot: RunSnapshot, run: Pick<RunFacts, "dagId" | "runId">): LookupServices {
    const find = ({ dagId, runId, taskId, names, mapIndexes }: ValueQuery): FoundValue[] => {
      if (dagId !== run.dagId || runId !== run.runId) return [];
      const mapped = snapshot.graph.nodes.get(taskId)?.spec.mappedBy ?? taskId;
      const length = snapshot.instance({ taskId: mapped, mapIndex: UNMAPPED })?.children?.total ?? 0;
      return (mapIndexes ?? [UNMAPPED, ...Array.from({ length }).keys()]).flatMap((mapIndex) => {
        const [data] = names.toSorted().flatMap((name) => this.get({ taskId, mapIndex }, name) ?? []);
        return data === undefined ? [] : { runId, mapIndex, data };
      });
    };
    return {
      findValues: async (query) => find(query),
      listValues: async (query) => find(query).map(({ mapIndex }) => mapIndex),
      findAssetUpdates: async () => [],
    };
  }

  readers(snapshot: RunSnapshot): ValueReaders {
    return {
      readValue: async (from, name) => ({
        returned: snapshot.instance(from)?.returned ?? false,
        data: this.get(from, name),
      }),
      readElementValues: async (taskId, name) => {
        const mapped = snapshot.graph.node(taskId).spec.mappedBy ?? taskId;
        const length = snapshot.instance({ taskId: mapped, mapIndex: UNMAPPED })?.children?.total ?? 0;
        return Array.from({ length }, (_, mapIndex) => ({ taskId, mapIndex }))
          .filter((element) => snapshot.instance(element)?.state === "success")
          .map((element) => this.get(element, name) ?? null);
      },
    };
  }
}
