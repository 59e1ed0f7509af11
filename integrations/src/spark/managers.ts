import type { Cluster } from "./cluster.ts";
import { type Conf, launch, launchSpark } from "./launch.ts";

/** A driver that runs in a cluster. */
export interface Driver {
  id: string;
  cluster: Cluster;
  conf: Conf;
  signal: AbortSignal;
}

/** What differs between the kinds of cluster, in cluster mode. */
export interface Manager {
  /** Finds the driver's id in what spark-submit prints. */
  idPattern: RegExp;
  /** The property that, when false, has spark-submit return once the driver is accepted. */
  waitProperty: string;
  /** What starts the property for one of the driver's variables. */
  envPrefix?: string;
  succeeded: string;
  failed: string[];
  state(driver: Driver): Promise<string | undefined>;
  kill(driver: Driver): Promise<unknown>;
}

const standalone: Manager = {
  idPattern: /\b(driver-\d{14}-\d+)\D/,
  waitProperty: "spark.standalone.submit.waitAppCompletion",
  succeeded: "FINISHED",
  failed: ["FAILED", "KILLED", "ERROR"],
  state: async (driver) => (await askMaster(driver, "GET", "status")).driverState,
  kill: (driver) => askMaster(driver, "POST", "kill"),
};

const yarn: Manager = {
  idPattern: /Submitted application (application_\d+_\d+)\D/,
  waitProperty: "spark.yarn.submit.waitAppCompletion",
  envPrefix: "spark.yarn.appMasterEnv.",
  succeeded: "SUCCEEDED",
  failed: ["FAILED", "KILLED", "ENDED"],
  state: async ({ id, signal }) =>
    /Final-State : (\w+)/.exec(await launch("yarn", { args: ["application", "-status", id], signal }))?.[1],
  kill: ({ id, signal }) => launch("yarn", { args: ["application", "-kill", id], signal }),
};

const kubernetes: Manager = {
  idPattern: /submission ID ([\w.-]+:[\w.-]+)\s/,
  waitProperty: "spark.kubernetes.submission.waitAppCompletion",
  envPrefix: "spark.kubernetes.driverEnv.",
  succeeded: "Succeeded",
  failed: ["Failed"],
  state: async ({ id, cluster, conf, signal }) =>
    /phase: (\w+)/.exec(await launchSpark(cluster, conf, { args: ["--status", id], signal }))?.[1],
  kill: ({ id, cluster, conf, signal }) => launchSpark(cluster, conf, { args: ["--kill", id], signal }),
};

export function managerOf({ master }: Cluster): Manager | undefined {
  if (master === "yarn") return yarn;
  if (master.startsWith("k8s://")) return kubernetes;
  return master.startsWith("spark://") ? standalone : undefined;
}

interface MasterAnswer {
  success?: boolean;
  message?: string;
  driverState?: string;
}

/** Makes the request that `spark-submit --status` or `--kill` would, whose answer they only log. */
async function askMaster({ id, cluster, signal }: Driver, method: string, action: string): Promise<MasterAnswer> {
  const faults: string[] = [];
  for (const url of cluster.restUrls) {
    try {
      const response = await fetch(`${url}/v1/submissions/${action}/${id}`, { method, signal });
      const answer = (await response.json()) as MasterAnswer;
      // A driver that has ended needs no killing.
      if (answer.success || answer.message?.includes("already finished")) return answer;
      faults.push(`${url}: ${answer.message ?? "it does not know that driver"}`);
    } catch (error) {
      signal.throwIfAborted();
      faults.push(`${url}: ${String(error)}`);
    }
  }
  throw new Error(`The ${action} request for ${id} failed. Is spark.master.rest.enabled set? ${faults.join("; ")}`);
}
