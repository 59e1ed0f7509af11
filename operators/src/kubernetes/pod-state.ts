import type { CoreV1Event, V1ContainerStatus, V1Pod } from "@kubernetes/client-node";
import type { Cluster } from "./cluster.ts";
import { containersOf } from "./template.ts";

/** `reason` is a sentence of ours, and `detail` is what Kubernetes adds. */
export interface Explained {
  reason: string;
  detail?: string;
}

export interface PodFailure extends Explained {
  type: "failed";
  /** Of a container that ended by itself. */
  exitCode?: number;
  /** Another attempt would end the same way. */
  isFinal?: boolean;
}

export type PodState =
  | { type: "running" | "succeeded" }
  /** With `isUnexplained`, only its events can say more. */
  | ({ type: "pending"; isUnexplained?: boolean } & Explained)
  | PodFailure;

const DISRUPTIONS = new Map([
  ["Evicted", "The pod was evicted."],
  ["EvictionByEvictionAPI", "The pod was evicted, as it is when its node is drained."],
  ["TerminationByKubelet", "The pod was evicted by its node."],
  ["Preempted", "The pod was evicted to make room for one of a higher priority."],
  ["PreemptionByScheduler", "The pod was evicted to make room for one of a higher priority."],
  ["TaintManagerEviction", "The pod was evicted, because its node is unreachable or tainted."],
  ["DeletionByTaintManager", "The pod was evicted, because its node is unreachable or tainted."],
  ["DeletionByPodGC", "The pod was deleted, because its node is gone."],
  ["DeadlineExceeded", "The pod ran for longer than its activeDeadlineSeconds."],
]);
const DELETED: PodFailure = { type: "failed", reason: "The pod was deleted before its task had ended." };

export const START_TIMEOUT_MS = 600_000;

export function startTooSlow({ reason, detail }: Explained): PodFailure {
  return { type: "failed", reason: `The pod did not start in time. ${reason}`, detail };
}

export function inWords({ reason, detail }: Explained): string {
  return detail ? `${reason} Kubernetes says: ${detail.trim()}` : reason;
}

/** `stateOf`, with the pod's events where they may help and can be read. */
export async function explainedState(
  cluster: Cluster,
  pod: V1Pod | undefined,
  { uid, main }: { uid: string; main: string },
  signal?: AbortSignal,
): Promise<PodState> {
  const state = stateOf(pod, main);
  if (pod && !(state.type === "pending" && state.isUnexplained)) return state;
  const events = await cluster.list("events", { fieldSelector: `involvedObject.uid=${uid}` }, signal).catch(() => []);
  return stateOf(pod, main, events);
}

/** The main container decides, since a sidecar may run for ever. There is no `pod` once it has been deleted. */
export function stateOf(pod: V1Pod | undefined, main: string, events: CoreV1Event[] = []): PodState {
  if (!pod) return disruptionIn(events) ?? DELETED;
  const { metadata, status = {} } = pod;
  const conditions = status.conditions ?? [];
  // Before any exit code, since a program that is told to stop may exit with 0.
  const disruption = disruptionIn([
    ...conditions.filter(({ type, status }) => type === "DisruptionTarget" && status === "True"),
    status,
  ]);
  if (disruption && (metadata?.deletionTimestamp || status.phase === "Failed")) return disruption;
  if (metadata?.deletionTimestamp) return DELETED;

  const steps = stepsOf(pod, main);
  const failure = steps.map((step) => failureOf(pod, step, main)).find(Boolean);
  if (failure) return failure;
  if (statusOf(pod, main)?.state?.terminated) return { type: "succeeded" };
  if (status.phase === "Failed") {
    const detail = [status.reason, status.message].filter(Boolean).join(": ");
    return { type: "failed", reason: "The pod failed before its container had ended.", detail };
  }
  if (steps.some(({ state }) => state?.running)) return { type: "running" };

  const scheduling = conditions.find(({ type }) => type === "PodScheduled");
  if (scheduling?.status === "False")
    return { type: "pending", reason: "The pod is unschedulable: no node can take it.", detail: scheduling.message };
  if (!pod.spec?.nodeName) return { type: "pending", reason: "The pod is waiting to be given a node." };
  const obstacle = statusesOf(pod).map(obstacleOf).find(Boolean);
  if (obstacle) return obstacle;
  const detail = events.findLast(
    ({ reason }) => reason?.startsWith("Failed") && reason !== "FailedScheduling",
  )?.message;
  const reason = detail ? "The pod's node can't set it up." : "The pod is starting.";
  return { type: "pending", reason, detail, isUnexplained: true };
}

/** The containers that do the work, one after another: the init containers that are not sidecars, and the main one. */
export function stepsOf(pod: V1Pod, main: string): Pick<V1ContainerStatus, "name" | "state">[] {
  const first = (pod.spec?.initContainers ?? []).filter(({ restartPolicy }) => restartPolicy !== "Always");
  return [...first.map(({ name }) => name), main].map((name) => statusOf(pod, name) ?? { name });
}

export function statusOf(pod: V1Pod, container: string): V1ContainerStatus | undefined {
  return statusesOf(pod).find(({ name }) => name === container);
}

/** Why a container that is waiting does not start. */
export function obstacleOf({ name, image, state }: V1ContainerStatus): PodState | undefined {
  const { reason: code, message: detail } = state?.waiting ?? {};
  if (code === undefined || code === "ContainerCreating" || code === "PodInitializing") return undefined;
  if (code === "InvalidImageName")
    return { type: "failed", reason: `"${image}" is not the name of an image.`, detail, isFinal: true };
  if (code === "ErrImageNeverPull") return { type: "failed", reason: `The node has no image "${image}".`, detail };
  if (/Image|Registry|Signature/.test(code))
    return { type: "pending", reason: `The image "${image}" can't be pulled.`, detail };
  if (detail?.includes("runAsNonRoot")) {
    const reason = `The image "${image}" may not run as root here. Name a user by number: with the option user, or runAsUser.`;
    return { type: "failed", reason, detail, isFinal: true };
  }
  return { type: "pending", reason: `The container "${name}" can't start.`, detail: detail ?? code };
}

function statusesOf({ status }: V1Pod): V1ContainerStatus[] {
  return [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
}

function disruptionIn(records: { reason?: string; message?: string }[]): PodFailure | undefined {
  const found = records.findLast(({ reason = "" }) => DISRUPTIONS.has(reason));
  return found && { type: "failed", reason: DISRUPTIONS.get(found.reason ?? "") ?? "", detail: found.message };
}

function failureOf(
  pod: V1Pod,
  { name, state }: Pick<V1ContainerStatus, "name" | "state">,
  main: string,
): PodFailure | undefined {
  const { exitCode = 0, reason: code, message: detail } = state?.terminated ?? {};
  if (exitCode === 0) return undefined;
  const subject = name === main ? "The pod's container" : `The pod's init container "${name}"`;
  if (code === "OOMKilled") {
    const limit = containersOf(pod.spec).find((each) => each.name === name)?.resources?.limits?.["memory"];
    const advice = limit ? `Its limit is ${limit}.` : "It has no limit, so its node had too little.";
    return { type: "failed", reason: `${subject} ran out of memory. ${advice}` };
  }
  if (code === "StartError" || code === "ContainerCannotRun")
    return { type: "failed", reason: `${subject} could not start its command.`, detail };
  if (code === "ContainerStatusUnknown") return { type: "failed", reason: `${subject} was lost by its node.`, detail };
  return { type: "failed", reason: `${subject} exited with code ${exitCode}.`, detail, exitCode };
}
