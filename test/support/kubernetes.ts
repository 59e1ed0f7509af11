import { execFile } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { freePort, launch } from "./servers.ts";
import { Certificates } from "./tls.ts";

const READY_WITHIN_MS = 300_000;

/** Where install-kubernetes.sh has put a program, such as "kubectl" or "helm". */
export function kubernetesProgram(name: string): string {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "zonda", "kubernetes");
  if (existsSync(join(prefix, "installed"))) return join(prefix, "bin", name);
  throw new Error(`This test needs ${name}. Install it with: test/support/install-kubernetes.sh`);
}

/** A real API server, with RBAC and Pod Security admission. It has no controllers, so nothing makes or runs pods. */
export class ApiServer implements AsyncDisposable {
  /** The path of an administrator's kubeconfig. */
  readonly kubeconfig: string;
  readonly #stop: () => Promise<void>;

  constructor(kubeconfig: string, stop = async (): Promise<void> => {}) {
    this.kubeconfig = kubeconfig;
    this.#stop = stop;
  }

  /** Gives what it printed. `input` is for `-f -`, and is sent as JSON unless it is text. */
  async kubectl(args: string[], input?: string | object): Promise<string> {
    const cache = join(this.kubeconfig, "..", "cache");
    const own = ["--kubeconfig", this.kubeconfig, "--cache-dir", cache];
    const running = promisify(execFile)(kubernetesProgram("kubectl"), [...own, ...args], { maxBuffer: 2 ** 26 });
    running.child.stdin?.end(typeof input === "object" ? JSON.stringify(input) : input);
    return (await running).stdout;
  }

  /** One that enforces the restricted pod security level, with the account that a controller would have made. */
  async createNamespace(name: string): Promise<void> {
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    const items = [
      { apiVersion: "v1", kind: "Namespace", metadata: { name, labels } },
      { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "default", namespace: name } },
    ];
    await this.kubectl(["apply", "-f", "-"], { apiVersion: "v1", kind: "List", items });
  }

  /** The text of a kubeconfig that signs in as a service account, and has its namespace. */
  async kubeconfigOf(namespace: string, account: string): Promise<string> {
    const token = (await this.kubectl(["create", "token", account, "--namespace", namespace])).trim();
    const { clusters } = JSON.parse(readFileSync(this.kubeconfig, "utf8")) as { clusters: [{ cluster: object }] };
    return kubeconfigText(clusters[0].cluster, token, namespace);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#stop();
  }
}

/** An etcd and an API server of its own, on loopback. */
export async function startApiServer(): Promise<ApiServer> {
  const etcd = await startEtcd();
  const folder = await mkdtemp(join(tmpdir(), "zonda-kubernetes-"));
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  writeFileSync(join(folder, "accounts.key"), privateKey.export({ type: "sec1", format: "pem" }));
  writeFileSync(join(folder, "tokens.csv"), `${token},admin,admin,system:masters\n`);
  using certificates = new Certificates();
  const { cert, key } = certificates.make("kubelet-client");
  cpSync(cert, join(folder, "kubelet-client.crt"));
  cpSync(key, join(folder, "kubelet-client.key"));
  const { port, stop } = await launch({
    program: kubernetesProgram("kube-apiserver"),
    args: (port) => [
      `--etcd-servers=http://127.0.0.1:${etcd.port}`,
      `--secure-port=${port}`,
      "--bind-address=127.0.0.1",
      "--advertise-address=127.0.0.1",
      "--endpoint-reconciler-type=none",
      "--service-cluster-ip-range=10.96.0.0/24",
      "--cert-dir=.",
      "--token-auth-file=tokens.csv",
      "--authorization-mode=RBAC",
      // Some clusters have it, and it asks more of whoever sets an object's owner.
      "--enable-admission-plugins=OwnerReferencesPermissionEnforcement",
      "--service-account-issuer=https://127.0.0.1",
      "--service-account-key-file=accounts.key",
      "--service-account-signing-key-file=accounts.key",
      "--kubelet-preferred-address-types=Hostname",
      "--kubelet-client-certificate=kubelet-client.crt",
      "--kubelet-client-key=kubelet-client.key",
    ],
    folder,
    readyLine: /Serving securely/,
    stopSignal: "SIGKILL",
  });

  const authority = readFileSync(join(folder, "apiserver.crt"), "base64");
  const cluster = { server: `https://127.0.0.1:${port}`, "certificate-authority-data": authority };
  writeFileSync(join(folder, "kubeconfig"), kubeconfigText(cluster, token));
  const server = new ApiServer(join(folder, "kubeconfig"), () => stop().finally(etcd.stop));
  await untilItWorks(() => server.kubectl(["get", "--raw", "/readyz"]));
  return server;
}

/** For what Kubernetes gives no signal of. Throws the last error if the time runs out. */
export async function untilItWorks<T>(attempt: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + READY_WITHIN_MS; ; await sleep(1_000)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

async function startEtcd(): ReturnType<typeof launch> {
  const peer = `http://127.0.0.1:${await freePort()}`;
  return launch({
    program: kubernetesProgram("etcd"),
    args: (port) => [
      `--listen-client-urls=http://127.0.0.1:${port}`,
      `--advertise-client-urls=http://127.0.0.1:${port}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=default=${peer}`,
      "--unsafe-no-fsync",
    ],
    folder: await mkdtemp(join(tmpdir(), "zonda-etcd-")),
    readyLine: /ready to serve client requests/,
    stopSignal: "SIGKILL",
  });
}

function kubeconfigText(cluster: object, token: string, namespace?: string): string {
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    "current-context": "test",
    clusters: [{ name: "test", cluster }],
    users: [{ name: "test", user: { token } }],
    contexts: [{ name: "test", context: { cluster: "test", user: "test", namespace } }],
  });
}
