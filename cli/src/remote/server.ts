import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Client, createClient } from "@zonda/client";
import { stderr } from "../terminal/screen.ts";
import { paint } from "../terminal/text.ts";

export function connect(screen = stderr): Client {
  const onConnection = (connected: boolean): void =>
    screen.print(paint("yellow", connected ? "The server is back." : "Lost the server. Waiting for it to come back."));
  return createClient({ onConnection });
}

/** A server knows files by their paths from its DAG folder. The nearest `zonda dev` tells where that is on this machine. */
export function dagFolderHere(project = process.cwd()): string {
  const file = join(project, ".zonda", "dag-folder");
  if (existsSync(file)) return resolve(project, readFileSync(file, "utf8"));
  return dirname(project) === project ? "." : dagFolderHere(dirname(project));
}
