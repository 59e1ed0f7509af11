import { randomBytes } from "node:crypto";
import type { Cluster } from "./cluster.ts";
import { type Conf, launch, launchSpark, propertyOf } from "./launch.ts";

/** A driver that runs in a cluster. */
export interface Driver {
  id: string;
  cluster: Cluster;
  conf: Conf;
  signal: AbortSignal;
}

/** One that is yet to be submitted. `owner` is the same in each attempt. */
export interface Submission extends Omit<Driver, "id"> {
  name: string;
  owner: string;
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
  /** The properties by which `findRunning` will know the driver, even if its id is never stored. */
  mark?(submission: Submission): Promise<Conf>;
  /** The ids of the owner's drivers that have not ended. */
  findRunning?(submission: Submission): Promise<string[]>;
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
  async mark({ cluster, conf, owner }) {
    const tags = [await propertyOf(cluster, conf, "spark.yarn.tags"), `zonda-${owner}`];
    return { "spark.yarn.tags": tags.filter(Boolean).join() };
  },
  async findRunning({ owner, signal }) {
    const args = [
      "application",
      "-list",
      "-appStates",
      "NEW,NEW_SAVING,SUBMITTED,ACCEPTED,RUNNING",
      "-appTags",
      `zonda-${owner}`,
    ];
    return (await launch("yarn", { args, signal })).match(/(?<=^ *)application_\d+_\d+/gm) ?? [];
  },
};

const POD_NAME = "spark.kubernetes.driver.pod.name";

const kubernetes: Manager = {
  idPattern: /submission ID ([\w.-]+:[\w.-]+)\s/,
  waitProperty: "spark.kubernetes.submission.waitAppCompletion",
  envPrefix: "spark.kubernetes.driverEnv.",
  succeeded: "Succeeded",
  failed: ["Failed"],
  state: async ({ id, cluster, conf, signal }) =>
    /phase: (\w+)/.exec(await launchSpark(cluster, conf, { args: ["--status", id], signal }))?.[1],
  kill: ({ id, cluster, conf, signal }) => launchSpark(cluster, conf, { args: ["--kill", id], signal }),
  async mark(submission) {
    // The cluster itself refuses a second pod of the name that an author chose.
    const chosen = await propertyOf(submission.cluster, submission.conf, POD_NAME);
    return { [POD_NAME]: chosen ?? `${podPrefix(submission)}${randomBytes(3).toString("hex")}-driver` };
  },
  async findRunning(submission) {
    const { cluster, conf, signal } = submission;
    const namespace = (await propertyOf(cluster, conf, "spark.kubernetes.namespace")) ?? "default";
    const printed = await launchSpark(cluster, conf, {
      args: ["--status", `${namespace}:${podPrefix(submission)}*`],
      signal,
    });
    const pods = [...printed.matchAll(/pod name: (\S+).*?phase: (\w+)/gs)];
    return pods.flatMap(([, name, phase]) =>
      phase === "Succeeded" || phase === "Failed" ? [] : `${namespace}:${name}`,
    );
  },
};

/** A pod's name has at most 63 characters. */
function podPrefix({ name, owner }: Submission): string {
  const words =
    name
      .toLowerCase()
      .slice(0, 30)
      .match(/[a-z\d]+/g) ?? [];
  return `${[...words, owner.slice(0, 16)].join("-")}-`;
}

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
