import type { Connection, Context } from "zonda";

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

export function clusterOf(connection: Connection, { fail }: Pick<Context, "fail">): Cluster {
  const extra = (key: string): string | undefined => {
    const value = connection.extra[key];
    return typeof value === "string" || typeof value === "number" ? String(value) || undefined : undefined;
  };
  const refuse = (fault: string): never => fail(`The connection "${connection.id}" ${fault}`);
  const binary = extra("spark-binary") ?? "spark-submit";
  // Whoever may edit a connection must not get to choose a program for workers to run.
  if (!BINARIES.includes(binary)) refuse(`has a spark-binary that is none of ${BINARIES.join(", ")}.`);
  if (extra("spark-home")) refuse("has a spark-home. Put spark-submit on the worker's PATH instead.");
  const master = masterOf(connection) ?? refuse("needs a host, such as yarn, local[*] or spark://name.");
  const hosts = master.replace("spark://", "").split(",");
  return {
    master,
    deployMode: extra("deploy-mode") ?? "client",
    binary,
    keytab: extra("keytab"),
    conf: {
      "spark.yarn.queue": extra("queue"),
      "spark.kubernetes.namespace": extra("namespace"),
      "spark.kerberos.principal": extra("principal"),
    },
    restUrls: hosts.map(
      (host) => `${extra("rest-scheme") ?? "http"}://${host.replace(/:\d+$/, "")}:${extra("rest-port") ?? 6066}`,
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
