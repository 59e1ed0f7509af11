import type { Connection } from "@zonda/sdk";
import { connectionExtras } from "../connections/extras.ts";

const EXTRAS = {
  read: ["deploy-mode", "queue", "namespace", "principal", "keytab", "spark-binary", "rest-scheme", "rest-port"],
  harmless: ["yarn_resourcemanager_webapp_address"],
  advice: { "spark-home": "Put spark-submit on the worker's PATH instead." },
} as const;
const BINARIES = ["spark-submit", "spark2-submit", "spark3-submit"];

/** What a `spark` connection says. */
export interface Cluster {
  master: string;
  deployMode: string;
  binary: string;
  /** In base64. */
  keytab?: string;
  conf: Record<string, string | undefined>;
  /** A standalone cluster's REST servers, one for each master. */
  restUrls: string[];
}

export function clusterOf(connection: Connection): Cluster {
  const extras = connectionExtras(connection, EXTRAS);
  const binary = extras.text("spark-binary") ?? "spark-submit";
  // Whoever may edit a connection must not get to choose a program for workers to run.
  if (!BINARIES.includes(binary)) throw extras.refusal(`has a spark-binary that is none of ${BINARIES.join(", ")}.`);
  const master = masterOf(connection);
  if (!master) throw extras.refusal("needs a host, such as yarn, local[*] or spark://name.");
  const hosts = master.replace("spark://", "").split(",");
  return {
    master,
    deployMode: extras.text("deploy-mode") ?? "client",
    binary,
    keytab: extras.text("keytab"),
    conf: {
      "spark.yarn.queue": extras.text("queue"),
      "spark.kubernetes.namespace": extras.text("namespace"),
      "spark.kerberos.principal": extras.text("principal"),
    },
    restUrls: hosts.map(
      (host) =>
        `${extras.text("rest-scheme") ?? "http"}://${host.replace(/:\d+$/, "")}:${extras.text("rest-port") ?? 6066}`,
    ),
  };
}

/** A connection that was given as a URI has the master's scheme as its type. */
function masterOf({ type, host, port }: Connection): string | undefined {
  if (type === "yarn") return "yarn";
  if (!host) return undefined;
  const isWhole = host.includes("://") || (type === "spark" && /^(yarn|local(\[.*\])?)$/.test(host));
  const address = isWhole && (type === "spark" || host.startsWith(`${type}://`)) ? host : `${type}://${host}`;
  return port ? `${address}:${port}` : address;
}
