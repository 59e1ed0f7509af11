import type { KubeConfig } from "@kubernetes/client-node";
import type { Connection } from "@zonda/sdk";
import { invalid } from "@zonda/sdk/operator-kit";
import { connectionExtras } from "../connections/extras.ts";
import { Cluster, importKubernetes } from "./cluster.ts";

const EXTRAS = {
  read: ["in_cluster", "kube_config_path", "kube_config", "cluster_context", "namespace", "disable_verify_ssl"],
  harmless: ["disable_tcp_keepalive", "xcom_sidecar_container_resources"],
  advice: { xcom_sidecar_container_image: "Give pod() the option outputImage instead." },
} as const;
/** Whoever may edit a connection must not get to choose a program for workers to run, or a file for them to send. */
const FIELDS_OF_USER = ["token", "client-certificate-data", "client-key-data", "username", "password", "as"];
/** What the client makes up when it finds no credentials. */
const NO_CLUSTER = "loaded-context";

/** By KUBECONFIG, ~/.kube/config, or the service account of the pod in which this process runs. */
export async function ownCluster(): Promise<Cluster> {
  const config = new (await importKubernetes()).KubeConfig();
  loadDefault(config);
  return new Cluster(config);
}

export async function clusterOf(connection: Connection): Promise<Cluster> {
  const extras = connectionExtras(connection, EXTRAS);
  if (connection.type !== "kubernetes") throw extras.refusal(`is of type "${connection.type}", and not "kubernetes".`);
  const [isInCluster, path, text] = [
    extras.flag("in_cluster"),
    extras.text("kube_config_path"),
    extras.raw("kube_config"),
  ];
  if ([isInCluster, path, text].filter(Boolean).length > 1)
    throw extras.refusal("may have only one of in_cluster, kube_config_path and kube_config.");

  const config = new (await importKubernetes()).KubeConfig();
  if (isInCluster) {
    if (!process.env["KUBERNETES_SERVICE_HOST"]) throw extras.refusal("says in_cluster, but this is not in a pod.");
    config.loadFromCluster();
  } else if (path) {
    withoutQuoting(
      () => config.loadFromFile(path),
      () => extras.refusal("names a file that is not a kubeconfig."),
    );
  } else if (text) {
    const { parse } = await import("yaml");
    const refusal = (): Error => extras.refusal("has a kube_config that is not a kubeconfig.");
    const given = withoutQuoting(
      (): unknown => (typeof text === "string" ? parse(text, { logLevel: "error" }) : text),
      refusal,
    );
    const outside = withoutQuoting(() => outsideFieldOf(given), refusal);
    if (outside)
      throw extras.refusal(`has "${outside}" in its kube_config. For that, use a file and kube_config_path.`);
    withoutQuoting(() => config.loadFromString(JSON.stringify(given)), refusal);
  } else loadDefault(config);

  const context = extras.text("cluster_context");
  if (context && !isInCluster) config.setCurrentContext(context);
  if (extras.flag("disable_verify_ssl"))
    config.clusters = config.clusters.map((each) => ({ ...each, skipTLSVerify: true }));
  return new Cluster(config, extras.text("namespace"));
}

/** Throws unless it may list the pods of its namespace. */
export async function testKubernetesConnection(connection: Connection, signal: AbortSignal): Promise<void> {
  const cluster = await clusterOf(connection);
  await cluster.list("pods", { limit: "1" }, signal);
}

function loadDefault(config: KubeConfig): void {
  withoutQuoting(
    () => config.loadFromDefault(),
    () => invalid("KUBECONFIG or ~/.kube/config is not a kubeconfig."),
  );
  if (config.getCurrentContext() !== NO_CLUSTER) return;
  throw invalid("There are no credentials for Kubernetes here: no KUBECONFIG, ~/.kube/config or service account.");
}

function outsideFieldOf(kubeconfig: unknown): string | undefined {
  const { users = [] } = kubeconfig as { users?: { user?: object }[] };
  return users.flatMap(({ user }) => Object.keys(user ?? {})).find((field) => !FIELDS_OF_USER.includes(field));
}

/** A parser's own error would quote the text, which holds secrets. That of a missing file does not. */
function withoutQuoting<T>(load: () => T, refusal: () => Error): T {
  try {
    return load();
  } catch (error) {
    throw error instanceof Error && "syscall" in error ? error : refusal();
  }
}
