import type { Manifest, TaskSpec } from "../dags/manifest.ts";
import { RUN_ITSELF } from "../runs/execution.ts";
import { assignRelatives } from "./airflow/relatives.ts";
import type { Lane } from "./rows.ts";
import { assignRoles } from "./scopes.ts";
import type { TaskNode } from "./task-node.ts";

export function isShared({ pool, maxActive }: Lane): boolean {
  return pool !== undefined || maxActive !== undefined;
}

/** A manifest, indexed for the planner. Built once for each version. */
export class Graph {
  readonly manifest: Manifest;
  readonly nodes = new Map<string, TaskNode>();
  readonly lanes = new Map<string, Lane>();
  /** Soonest first. */
  readonly slas: { taskId: string; ms: number }[] = [];
  /** Whether any task needs admission. */
  readonly hasSharedLimits: boolean;

  constructor(manifest: Manifest) {
    this.manifest = manifest;
    for (const [position, spec] of manifest.tasks.entries()) {
      const node: TaskNode = { spec, position, lane: this.#laneOf(spec), downstream: [], members: [], roles: [] };
      if (spec.poolsChecks) node.checkLane = this.#checkLaneOf(spec);
      this.nodes.set(spec.id, node);
      for (const edge of spec.upstream) this.node(edge.from).downstream.push({ node, edge });
      if (spec.mappedBy !== undefined) this.node(spec.mappedBy).members.push(node);
      if (spec.slaMs !== undefined) this.slas.push({ taskId: spec.id, ms: spec.slaMs });
    }
    for (const node of this.nodes.values()) {
      if (node.spec.teardownOf !== undefined) assignRoles(this.nodes, this.node(node.spec.teardownOf), node);
    }
    if (manifest.rules === "airflow") assignRelatives(this.nodes);
    if (manifest.slaMs !== undefined) this.slas.push({ taskId: RUN_ITSELF, ms: manifest.slaMs });
    this.slas.sort((a, b) => a.ms - b.ms);
    this.hasSharedLimits = [...this.lanes.values()].some(isShared);
  }

  node(taskId: string): TaskNode {
    const node = this.nodes.get(taskId);
    if (!node) throw new Error(`The DAG "${this.manifest.dagId}" has no task "${taskId}".`);
    return node;
  }

  #laneOf({ id: taskId, queue, priority, pool, maxActive, map, work }: TaskSpec): Lane {
    const isGroup = work.type === "group";
    const concurrency = map?.concurrency;
    return this.#laneWith({
      queue,
      priority,
      ...(pool && !isGroup && { pool }),
      ...(maxActive !== undefined && !isGroup && { taskId, maxActive }),
      ...(concurrency !== undefined && { taskId, concurrency }),
      ...(map && work.type !== "code" && { taskId }),
    });
  }

  /** The check of an outside job takes no slot, so that a full or closed pool can't hide that the job has ended. */
  #checkLaneOf({ queue, priority, pool, work }: TaskSpec): Lane {
    const needed = pool && { name: pool.name, slots: work.type === "wait" ? pool.slots : 0 };
    return this.#laneWith({ queue, priority, pool: needed, isForChecks: true });
  }

  #laneWith(limits: Omit<Lane, "id">): Lane {
    const id = JSON.stringify(limits);
    const lane = this.lanes.get(id) ?? { id, ...limits };
    this.lanes.set(id, lane);
    return lane;
  }
}
