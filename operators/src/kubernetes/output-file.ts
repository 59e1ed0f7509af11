import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import type { V1Pod } from "@kubernetes/client-node";
import { checkOutput, LIMITS, readJson } from "@zonda/sdk/operator-kit";
import { unlessAborted } from "../client-packages/unless-aborted.ts";
import { type Cluster, messageOf } from "./cluster.ts";
import { inWords, obstacleOf, type PodFailure, statusOf } from "./pod-state.ts";
import { mainOf, type Pod } from "./template.ts";

// A container that has ended can't be read from, and its termination message holds only 4 kB. So a second container
// shares the file's folder, and waits there until the pod is removed.

const NAME = "zonda-output";
const FOLDER = "/zonda-output";
const READ_MS = 120_000;
const WAIT = "trap exit TERM; while :; do sleep 3600 & wait; done";
const [MISSING, TOO_LARGE] = [3, 4];
const READ = `[ -f "$1" ] || exit ${MISSING}; size=$(wc -c <"$1") || exit 1
[ $size -le ${LIMITS.valueBytes} ] || exit ${TOO_LARGE}; echo $size; cat "$1"`;

/** It runs as the main container does, so that it can read whatever that writes. */
export function addOutputContainer(pod: Pod, path: string, image?: string): void {
  const main = mainOf(pod);
  pod.spec.volumes = [...(pod.spec.volumes ?? []), { name: NAME, emptyDir: {} }];
  main.volumeMounts = [...(main.volumeMounts ?? []), { name: NAME, mountPath: posix.dirname(path) }];
  pod.spec.containers.push({
    name: NAME,
    ...(image ? { image } : { image: main.image, imagePullPolicy: main.imagePullPolicy }),
    command: ["sh", "-c", WAIT],
    securityContext: structuredClone(main.securityContext),
    resources: { requests: { cpu: "10m", memory: "16Mi" }, limits: { cpu: "500m", memory: "64Mi" } },
    volumeMounts: [{ name: NAME, mountPath: FOLDER, readOnly: true }],
  });
}

/** Says so as soon as it is known that the file can't be read, and so before the work is done for nothing. */
export function outputContainerFailure(pod: V1Pod): PodFailure | undefined {
  const ending = statusOf(pod, NAME)?.state?.terminated;
  if (!ending) return undefined;
  const reason = `The container that reads the output has ended. If the image has no sh, name one that has in outputImage.`;
  return { type: "failed", reason, detail: ending.message ?? ending.reason };
}

/** Throws if another try may succeed. */
export async function readOutput(
  cluster: Cluster,
  pod: V1Pod,
  path: string,
  signal: AbortSignal,
): Promise<{ type: "read"; output: unknown } | PodFailure> {
  const status = statusOf(pod, NAME);
  const obstacle = status && obstacleOf(status);
  if (obstacle && "reason" in obstacle) throw new Error(inWords(obstacle));
  if (!status?.state?.running) throw new Error("The container that reads it has not started.");

  const command = ["sh", "-c", READ, "sh", posix.join(FOLDER, posix.basename(path))];
  const reading = await cluster.exec(pod.metadata?.name ?? "", NAME, command, signal);
  const timer = setTimeout(() => reading.disconnect(), READ_MS);
  const [bytes, { exitCode, complaint }] = await unlessAborted(
    Promise.all([buffer(reading.stdout), reading.ended]),
    signal,
  ).finally(() => {
    clearTimeout(timer);
    reading.disconnect();
  });
  // The work is done, so another attempt would only repeat it.
  const failure = (reason: string): PodFailure => ({ type: "failed", reason, isFinal: true });
  if (exitCode === MISSING) return failure(`The pod succeeded, but wrote no file ${path}.`);
  if (exitCode === TOO_LARGE) return failure(`${path} is larger than the limit of ${LIMITS.valueBytes / 2 ** 20} MiB.`);
  const start = bytes.indexOf("\n") + 1;
  if (exitCode !== 0 || start === 0 || Number(bytes.subarray(0, start)) !== bytes.length - start)
    throw new Error(complaint || "The connection was lost.");

  // The parser's own message would quote a piece of the text, which may be part of a secret.
  const read = await readJson(bytes.toString("utf8", start)).then(
    (output) => ({ output }),
    () => undefined,
  );
  if (!read) return failure(`The pod succeeded, but ${path} is not JSON.`);
  try {
    checkOutput(read.output, path);
  } catch (error) {
    return failure(messageOf(error));
  }
  return { type: "read", ...read };
}
