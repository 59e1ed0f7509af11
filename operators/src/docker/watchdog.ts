import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Duplex } from "node:stream";
import { findClient } from "../client-packages/import-client.ts";
import { addressOf } from "./daemon.ts";

/** Its input ends when the task's process does, by whatever means. Anything in it calls the removal off. */
const WATCH = `
const { name, address, client } = JSON.parse(process.argv[1]);
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => {});
process.stdin.on("data", () => process.exit()).on("error", () => {}).on("close", () => {
  const Docker = require(client);
  new Docker(address).getContainer(name).remove({ force: true, v: true }, () => process.exit());
  setTimeout(() => process.exit(), 60_000);
});`;

/** A task's own children are killed with it, so this one starts the watchdog in a session of its own, and ends. */
const DETACH = `
require("node:child_process")
  .spawn(process.execPath, ["--eval", ...process.argv.slice(1)], { stdio: [3, "ignore", "ignore"], detached: true, windowsHide: true })
  .unref();`;

/** Has the container removed if this process is killed, as it is with its worker, before the result is called. */
export async function removeIfKilled(name: string, socket?: string): Promise<() => void> {
  const order = JSON.stringify({ name, address: addressOf(socket), client: findClient("dockerode", "Docker") });
  const starter = spawn(process.execPath, ["--eval", DETACH, WATCH, order], {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
    env: { ...process.env, NODE_OPTIONS: "" },
    windowsHide: true,
  });
  const line = (starter.stdio[3] as Duplex).on("error", () => {});
  await once(starter, "exit");
  return () => void line.end("\n");
}
