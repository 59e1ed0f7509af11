import { createInterface } from "node:readline";
import type { Context } from "@zonda/sdk";
import type Docker from "dockerode";
import { hasStatus } from "./daemon.ts";
import type { DockerOptions } from "./options.ts";
import { loginOf } from "./registry.ts";

interface PullEvent {
  id?: string;
  status?: string;
  progress?: string;
  error?: string;
  errorDetail?: { message?: string };
}

/** Sees that the daemon has the image, as the pull policy allows. */
export async function provideImage(daemon: Docker, options: DockerOptions, ctx: Context): Promise<void> {
  const { image, pull = "missing", connection } = options;
  if (pull !== "always" && (await hasImage(daemon, image))) return;
  if (pull === "never") throw new Error(`Docker has no image "${image}", and pull is "never".`);
  const authconfig = connection === undefined ? undefined : await loginFor(image, connection, ctx);
  const events = await daemon.pull(image, { authconfig, abortSignal: ctx.signal });
  for await (const line of createInterface(events)) {
    if (line === "") continue;
    const { id, status, progress, error, errorDetail } = JSON.parse(line) as PullEvent;
    // A pull that fails part of the way has already answered 200.
    const fault = errorDetail?.message ?? error;
    if (fault) throw new Error(`Can't pull "${image}": ${fault}`);
    if (status && !progress) console.log(id ? `${id}: ${status}` : status);
  }
}

async function hasImage(daemon: Docker, image: string): Promise<boolean> {
  try {
    await daemon.getImage(image).inspect();
    return true;
  } catch (error) {
    if (hasStatus(error, 404)) return false;
    throw error;
  }
}

async function loginFor(image: string, id: string, ctx: Context): Promise<Docker.AuthConfig> {
  const login = loginOf(await ctx.connection(id));
  const address = login.serveraddress;
  const registry = /^([^/]*[.:][^/]*|localhost)\//.exec(image)?.[1] ?? "docker.io";
  // The daemon would hand the password to whichever registry the image names.
  if (canonical(address) !== canonical(registry)) {
    ctx.fail(`The connection "${id}" is for ${address}, but "${image}" comes from ${registry}.`);
  }
  return login;
}

function canonical(registry: string): string {
  return registry
    .toLowerCase()
    .replace(/:443$/, "")
    .replace(/^(index|registry-1)\.docker\.io$/, "docker.io");
}
