import { hash } from "node:crypto";
import type { V1Container, V1ObjectMeta, V1PodSpec } from "@kubernetes/client-node";
import { invalid, isPlainObject } from "@zonda/sdk/operator-kit";
import type { PodResources } from "./options.ts";

/** A pod that is being put together. */
export interface Pod {
  apiVersion: "v1";
  kind: "Pod";
  metadata: V1ObjectMeta;
  spec: V1PodSpec;
}

/** Whose pod it is. */
export interface PodOwner {
  dagId: string;
  runId: string;
  taskId: string;
}

/** What Airflow calls it. */
const MAIN = "base";

/** Gives a copy, with at least one container. */
export async function readTemplate(template: string | object = {}): Promise<Pod> {
  const given = typeof template === "string" ? await parseYaml(template) : structuredClone(template);
  if (!isPlainObject(given) || (given["kind"] ?? "Pod") !== "Pod") throw invalid("The template must be one Pod.");
  const { apiVersion, kind, status, metadata, spec, ...others } = given as Partial<Pod> & { status?: unknown };
  const [other] = Object.keys(others);
  if (other) throw invalid(`The template must be a Pod, with metadata and spec. It has "${other}".`);
  const { containers = [], restartPolicy = "Never" } = spec ?? {};
  if (!Array.isArray(containers) || !containers.every(isPlainObject))
    throw invalid("spec.containers in the template must be a list of containers.");
  if (restartPolicy !== "Never")
    throw invalid('restartPolicy in the template must be "Never". To try again, give the task retries.');
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { ...metadata, name: undefined, generateName: undefined },
    spec: { ...spec, restartPolicy, containers: containers.length > 0 ? containers : [{ name: MAIN }] },
  };
}

export function mainOf({ spec: { containers } }: Pod): V1Container {
  const [first = { name: MAIN }] = containers;
  const main = containers.find(({ name }) => name === MAIN) ?? first;
  main.name ??= MAIN;
  return main;
}

/** The same for the same `token`, so that a request which is repeated makes no second pod. */
export function podName({ dagId, taskId }: PodOwner, token: string): string {
  const words = `${dagId}-${taskId}`.toLowerCase().replace(/[^a-z\d]+/g, "-");
  return `${words.slice(0, 48).replace(/^-|-$/g, "") || "zonda"}-${hash("sha256", token).slice(0, 12)}`;
}

/** Gives it a name and its owner's marks, and its main container an image and resources. */
export function fillIn(
  pod: Pod,
  { name, owner, labels }: { name: string; owner: PodOwner; labels: Record<string, string> },
  { image, resources = {} }: { image?: string; resources?: PodResources },
): void {
  const { metadata, spec } = pod;
  const { dagId, runId, taskId } = owner;
  metadata.name = name;
  metadata.namespace = undefined;
  metadata.labels = { ...metadata.labels, "app.kubernetes.io/managed-by": "zonda", ...labels };
  metadata.annotations = { ...metadata.annotations, "zonda/dag": dagId, "zonda/run": runId, "zonda/task": taskId };
  if (!spec.serviceAccountName && !spec.serviceAccount) spec.automountServiceAccountToken ??= false;
  const main = mainOf(pod);
  main.image = image ?? main.image;
  for (const kind of ["requests", "limits"] as const) {
    const amounts = Object.entries(resources[kind] ?? {}).map(
      ([resource, amount]) => [resource, String(amount)] as const,
    );
    if (amounts.length > 0)
      main.resources = { ...main.resources, [kind]: { ...main.resources?.[kind], ...Object.fromEntries(amounts) } };
  }
}

/** A copy that has what the restricted pod security level asks for, wherever the pod says nothing of it. */
export function restricted(pod: Pod): Pod {
  const copy = structuredClone(pod);
  const { spec } = copy;
  spec.securityContext = { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" }, ...spec.securityContext };
  for (const container of containersOf(spec)) {
    const capabilities = { drop: ["ALL"], ...container.securityContext?.capabilities };
    container.securityContext = { allowPrivilegeEscalation: false, ...container.securityContext, capabilities };
  }
  return copy;
}

export function containersOf(spec: V1PodSpec | undefined): V1Container[] {
  return [...(spec?.initContainers ?? []), ...(spec?.containers ?? [])];
}

/** As kubectl reads it: 0400 is octal, and a date is text. */
async function parseYaml(text: string): Promise<unknown> {
  const { parse } = await import("yaml");
  try {
    return parse(text, {
      version: "1.1",
      customTags: (tags) => tags.filter((tag) => typeof tag === "string" || !/timestamp/.test(tag.tag)),
      prettyErrors: false,
    });
  } catch (error) {
    const line = text.slice(0, (error as { pos?: number[] }).pos?.[0]).split("\n").length;
    throw invalid(`The template is not YAML, at line ${line}. ${(error as Error).message}.`);
  }
}
