import type { Connection } from "@zonda/sdk";
import type Docker from "dockerode";
import { connectionExtras } from "../connections/extras.ts";
import { daemonAt } from "./daemon.ts";

/** What a `docker` connection says. */
export function loginOf(connection: Connection): Docker.AuthConfig & { serveraddress: string } {
  const { host, port, login, password } = connection;
  const extras = connectionExtras(connection, { read: [], harmless: ["email", "reauth"] });
  if (!host || !login) throw extras.refusal("needs a host, which is the registry, and a login.");
  const serveraddress = host.replace(/^https?:\/\//, "").replace(/\/.*/, "") + (port ? `:${port}` : "");
  return { username: login, password, serveraddress };
}

/** Throws unless this machine's daemon can log in to the registry. */
export async function testDockerConnection(connection: Connection): Promise<void> {
  const login = loginOf(connection);
  const fail = (reason?: string): never => {
    throw new Error(reason);
  };
  // Unless they are given apart, the client may also put the body in the URL, which daemons log.
  await (await daemonAt(undefined, { fail })).checkAuth({ _query: {}, _body: login });
}
