import { randomUUID } from "node:crypto";
import { PassThrough } from "node:stream";
import { finished } from "node:stream/promises";
import type { Context } from "@zonda/sdk";
import { unrecorded } from "@zonda/sdk/operator-kit";
import type Docker from "dockerode";
import { LastLine } from "../process/last-line.ts";
import { ownerOf } from "../process/owner.ts";
import { daemonAt, removeContainer } from "./daemon.ts";
import { checkOptions, type DockerOptions } from "./options.ts";
import { provideImage } from "./pull.ts";
import { removeIfKilled } from "./watchdog.ts";

const OWNER_LABEL = "zonda.owner";
const ATTEMPT_LABEL = "zonda.attempt";
const OUTPUT_CHARS = 1024 * 1024;
const COMPLAINT_CHARS = 1_000;
/** The exit code that stands for SIGKILL. */
const KILLED = 137;

/** An attempt's number starts again after a clear, but its signal is its own, and is shared by all its calls. */
const attemptIds = new WeakMap<AbortSignal, string>();

export async function runContainer(options: DockerOptions, ctx: Context): Promise<string> {
  checkOptions(options, ctx);
  const daemon = await daemonAt(options.socket, ctx);
  // Labels are not seen inside the container.
  const own = unrecorded(ctx);
  const [owner, attempt] = [ownerOf(own), attemptIds.get(ctx.signal) ?? randomUUID()];
  attemptIds.set(ctx.signal, attempt);
  await provideImage(daemon, options, ctx);
  await removeEarlier(daemon, owner, attempt, ctx.signal);

  const name = `zonda-${randomUUID()}`;
  const labels = { [OWNER_LABEL]: owner, [ATTEMPT_LABEL]: attempt, "zonda.dag": ctx.dagId, "zonda.run": own.runId };
  // Unless they are given apart, the client also puts the body, with its variables, in the URL, which daemons log.
  const request = { name, _query: { name }, _body: specOf(options, labels) };
  const callOff = await removeIfKilled(name, options.socket);
  try {
    // Not aborted, since the daemon might then make the container after its removal.
    return await follow(daemon, await daemon.createContainer(request), options.image, ctx);
  } finally {
    // Throwing here would have work that succeeded done again.
    await removeContainer(daemon, name).catch((error: unknown) => {
      console.error(`The container ${name} could not be removed: ${String(error)}`);
    });
    callOff();
  }
}

async function removeEarlier(daemon: Docker, owner: string, attempt: string, abortSignal: AbortSignal): Promise<void> {
  const filters = { label: [`${OWNER_LABEL}=${owner}`] };
  for (const { Id, Labels } of await daemon.listContainers({ all: true, filters, abortSignal })) {
    if (Labels[ATTEMPT_LABEL] === attempt) continue;
    console.log(`Removing the container ${Id.slice(0, 12)}, which an earlier attempt left.`);
    await removeContainer(daemon, Id);
  }
}

function specOf(options: DockerOptions, labels: Record<string, string>): Docker.ContainerCreateOptions {
  const { env = {}, mounts = [], cpus } = options;
  return {
    Image: options.image,
    Cmd: options.command?.map(String),
    Entrypoint: options.entrypoint,
    Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
    WorkingDir: options.cwd,
    User: options.user,
    Labels: labels,
    HostConfig: {
      Mounts: mounts.map(({ type = "bind", source, target, readOnly }) => ({
        Type: type,
        Source: source,
        Target: target,
        ReadOnly: readOnly,
      })),
      NetworkMode: options.network,
      Memory: options.memoryBytes,
      NanoCpus: cpus && Math.round(cpus * 1e9),
    },
  };
}

async function follow(daemon: Docker, container: Docker.Container, image: string, ctx: Context): Promise<string> {
  const abortSignal = ctx.signal;
  abortSignal.throwIfAborted();
  const [output, complaint] = [new LastLine(OUTPUT_CHARS), new LastLine(COMPLAINT_CHARS)];
  const [stdout, stderr] = [copying(process.stdout, output), copying(process.stderr, complaint)];
  // Not the daemon's stored log, which may be turned off or rotated, and which Podman cuts short when the container ends.
  const request = { abortSignal, _query: { stream: true, stdout: true, stderr: true }, _body: {} };
  const printed = await container.attach(request);
  daemon.modem.demuxStream(printed, stdout, stderr);
  await Promise.all([finished(printed, { signal: abortSignal }), container.start({ abortSignal })]);
  await Promise.all([finished(stdout.end()), finished(stderr.end())]);

  const { StatusCode: exitCode } = (await container.wait({ abortSignal })) as { StatusCode: number };
  if (exitCode !== 0) {
    const { State } = await container.inspect({ abortSignal });
    // Podman does not always know that it was for memory.
    const killed = exitCode === KILLED ? "it was killed, which may mean that it ran out of memory." : undefined;
    const reason = State.OOMKilled ? "it ran out of memory." : (killed ?? complaint.text);
    const message = `The container of "${image}" exited with code ${exitCode}${reason ? `: ${reason}` : "."}`;
    throw Object.assign(new Error(message), { exitCode });
  }
  return output.text ?? ctx.fail(`The container's last line is its output, and has over ${OUTPUT_CHARS} characters.`);
}

function copying(log: NodeJS.WriteStream, last: LastLine): PassThrough {
  return new PassThrough({ encoding: "utf8" }).on("data", (text: string) => {
    log.write(text);
    last.add(text);
  });
}
