import { execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT } from "../support/cli.ts";
import { kubernetesProgram } from "../support/kubernetes.ts";

export const CHART = join(CHECKOUT, "deploy/chart");

/** Gives what Helm printed. With no kubeconfig it knows of no cluster. */
export async function helm(args: string[], values: object, kubeconfig = "/dev/null"): Promise<string> {
  const env = { PATH: process.env.PATH, HOME: tmpdir(), KUBECONFIG: kubeconfig };
  const running = promisify(execFile)(kubernetesProgram("helm"), [...args, "--values", "-"], { env });
  running.child.stdin?.end(JSON.stringify(values));
  return (await running).stdout;
}
