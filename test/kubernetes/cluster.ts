import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { V1Pod } from "@kubernetes/client-node";
import { afterAll, beforeAll } from "vitest";
import { parse } from "yaml";
import { readPage } from "../docs/pages.ts";
import { ApiServer, startApiServer } from "../support/kubernetes.ts";
import { startNode } from "../support/kubernetes-node.ts";

/** A namespace that enforces the restricted level, on a real API server with a real node. */
export class TestCluster {
  readonly namespace = `test-${randomBytes(4).toString("hex")}`;
  api = new ApiServer("");

  /** The path of the credentials of an account that has only the permissions which the docs list. */
  get kubeconfig(): string {
    return join(dirname(this.api.kubeconfig), this.namespace);
  }

  kubectl(args: string[], input?: object): Promise<string> {
    return this.api.kubectl(["--namespace", this.namespace, ...args], input);
  }

  async pods(dagId: string): Promise<V1Pod[]> {
    const { items } = JSON.parse(await this.kubectl(["get", "pods", "-o", "json"])) as { items: V1Pod[] };
    return items.filter(({ metadata }) => metadata?.annotations?.["zonda/dag"] === dagId);
  }
}

/** For all the tests of a file. TESTED_KUBECONFIG names a cluster that `startNode` has already made. */
export function useCluster(): TestCluster {
  const cluster = new TestCluster();
  const parts: AsyncDisposable[] = [];
  beforeAll(async () => {
    const running = process.env["TESTED_KUBECONFIG"];
    cluster.api = running ? new ApiServer(running) : await startApiServer();
    parts.push(cluster.api);
    if (!running) parts.push(await startNode(cluster.api));
    const { api, namespace } = cluster;
    await api.createNamespace(namespace);
    const role = /```yaml\n(apiVersion: rbac[^`]+)```/.exec(readPage("docs/kubernetes.md"))?.[1] ?? "";
    await cluster.kubectl(["create", "-f", "-"], parse(role) as object);
    await cluster.kubectl(["create", "serviceaccount", "worker"]);
    await cluster.kubectl([
      "create",
      "rolebinding",
      "worker",
      "--role=zonda-pods",
      `--serviceaccount=${namespace}:worker`,
    ]);
    writeFileSync(cluster.kubeconfig, await api.kubeconfigOf(namespace, "worker"));
  });
  afterAll(async () => {
    for (const part of parts.toReversed()) await part[Symbol.asyncDispose]();
  });
  return cluster;
}
