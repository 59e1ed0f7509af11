import type { Context } from "@zonda/sdk";
import { checkArguments } from "../process/arguments.ts";

/** A folder or a volume that a container sees. */
export interface DockerMount {
  /** Default "bind". */
  type?: "bind" | "volume";
  /** An absolute path on the daemon's machine, or a volume's name. */
  source: string;
  /** Its path in the container. */
  target: string;
  /** Default false. */
  readOnly?: boolean;
}

/** What to run, and where. */
export interface DockerOptions {
  /** Such as "acme/score:3". With no tag or digest, it is "latest". */
  image: string;
  /** One element for each argument, which no shell reads. Default the image's. */
  command?: (string | number)[];
  /** In place of the image's. */
  entrypoint?: string[];
  /** The container's variables. It gets none of the worker's. */
  env?: Record<string, string | number | boolean>;
  /** Folders and volumes. */
  mounts?: DockerMount[];
  /** When to pull the image. Default "missing". */
  pull?: "missing" | "always" | "never";
  /** The id of a `docker` connection, which holds the login for the image's registry. */
  connection?: string;
  /** The working folder in the container. */
  cwd?: string;
  /** Such as "1000:1000". */
  user?: string;
  /** A network's name, or "none". */
  network?: string;
  /** The most memory that it may use. */
  memoryBytes?: number;
  /** How many cores it may use, such as 0.5. */
  cpus?: number;
  /** The path of the daemon's socket. Default DOCKER_HOST, or else Docker's usual socket. */
  socket?: string;
}

/** The name becomes part of a request's path. */
const IMAGE = /^[a-z\d][\w.:@-]*(\/[a-z\d][\w.:@-]*)*$/i;

export function checkOptions(options: DockerOptions, { fail }: Context): void {
  const { image, command = [], entrypoint = [], env = {}, pull = "missing" } = options;
  if (typeof image !== "string" || !IMAGE.test(image)) fail(`${JSON.stringify(image)} is not the name of an image.`);
  if (!["missing", "always", "never"].includes(pull)) fail('pull must be "missing", "always" or "never".');
  checkArguments({ command, entrypoint }, { env }, fail);
  const odd = Object.keys(env).find((key) => !/^[^=\0]+$/.test(key));
  if (odd !== undefined) fail(`${JSON.stringify(odd)} in env is not the name of a variable.`);
}
