import type { Context } from "@zonda/sdk";
import type Docker from "dockerode";
import { importClient } from "../client-packages/import-client.ts";

/** What the client is made with. It fills in whatever is left out from DOCKER_HOST, and prefers a host to a socket. */
export function addressOf(socket?: string): Docker.DockerOptions | undefined {
  return socket ? { socketPath: socket, host: "", protocol: "http" } : undefined;
}

/** A client of the daemon. It connects with its first request. */
export async function daemonAt(socket: string | undefined, { fail }: Pick<Context, "fail">): Promise<Docker> {
  if (socket === "") fail("socket is empty. Leave it out to use DOCKER_HOST or Docker's usual socket.");
  if (!socket && process.env["DOCKER_HOST"]?.startsWith("ssh:")) {
    fail("DOCKER_HOST can't be an ssh:// address, since the client checks no host key. Forward the socket instead.");
  }
  const { default: Client } = await importClient<{ default: typeof Docker }>("dockerode", "Docker");
  return new Client(addressOf(socket));
}

/** Whether the daemon answered with this HTTP status. */
export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof Error && "statusCode" in error && error.statusCode === status;
}

/** Kills a container and deletes it, with its anonymous volumes. One that is gone already is no error. */
export async function removeContainer(daemon: Docker, id: string): Promise<void> {
  const container = daemon.getContainer(id);
  try {
    await container.remove({ force: true, v: true }).catch(async (error: unknown) => {
      if (!hasStatus(error, 409) || !/already in progress/.test(String(error))) throw error;
      await container.wait({ condition: "removed" });
    });
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
  }
}
