import type { Changes, RunSnapshot } from "@zonda/core/planner";
import { type InstanceId, instanceName, UNMAPPED, type ValueName, type ValueReaders } from "@zonda/core/runs";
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
