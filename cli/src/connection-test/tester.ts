import { fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { shortText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { Masker } from "@zonda/core/masking";
import { type Connection, connectionIn, secretsOfConnection } from "@zonda/core/secrets";
import { formatDuration } from "@zonda/core/time";
import type { ConnectionTest, TestConnection } from "@zonda/engine/access";
import { connections } from "@zonda/engine/secrets";
import { AwakeTimer, runnerEnvironment } from "@zonda/runner/pool";
import pLimit from "p-limit";
import { PROBE_COMMAND } from "../usage/secrets.ts";
import type { ProbeMessage } from "./probe.ts";

const AT_ONCE = 4;

/** Finds a connection as a task would, and tries it in a child process, where a driver can't harm the server. */
export function connectionTester(
  env: NodeJS.ProcessEnv,
  timeLimitMs: number = LIMITS.connectionTestMs,
): TestConnection {
  const inTurn = pLimit(AT_ONCE);
  return async (id, stored) => {
    const read: Connection[] = [];
    async function find(each: string): Promise<Connection | undefined> {
      const found = connectionIn(env, each) ?? (await stored(each));
      if (found) read.push(found);
      return found;
    }
    const connection = await find(id);
    if (!connection) throw connections.missing(id);
    const { ok, message } = await inTurn(() => probe(connection, find, env, timeLimitMs));
    return { ok, message: shortText(new Masker(read.flatMap((each) => secretsOfConnection(each))).mask(message)) };
  };
}

async function probe(
  connection: Connection,
  find: (id: string) => Promise<Connection | undefined>,
  env: NodeJS.ProcessEnv,
  timeLimitMs: number,
): Promise<ConnectionTest> {
  const program = join(dirname(createRequire(import.meta.url).resolve("zonda/package.json")), "dist", "cli.js");
  const child = fork(program, [PROBE_COMMAND], {
    env: runnerEnvironment(env),
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  let result = { ok: false, message: "The driver ended its process without an answer." };
  const end = (test: ConnectionTest): void => {
    result = test;
    child.kill("SIGKILL");
  };
  const late = { ok: false, message: `There was no answer within ${formatDuration(timeLimitMs)}.` };
  const timer = new AwakeTimer(timeLimitMs, () => end(late));
  child.on("message", (message: ProbeMessage) => {
    if (!("find" in message)) return end(message);
    find(message.find).then(
      // It may have been ended meanwhile.
      (found) => child.send({ found }, () => {}),
      (error: unknown) => end({ ok: false, message: error instanceof Error ? error.message : String(error) }),
    );
  });
  child.send(connection);
  await once(child, "close").finally(() => timer.cancel());
  return result;
}
