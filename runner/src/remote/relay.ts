// A program that runs one runner for a worker on another machine. commands.ts starts it, and frames.ts says what they exchange.
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { secretsOfEnvironment } from "@zonda/core/masking";
import { packageVersion } from "../pool/dist-program.ts";
import { ProcessGroups } from "../pool/process-groups.ts";
import { runnerEnvironment, RunnerProcess } from "../pool/runner-process.ts";
import { type FromRelay, readFrames, type ToRelay, writeFrame } from "../protocol/frames.ts";

const [socketName = "", folder = ""] = process.argv.slice(-2);
const send = (frame: FromRelay): void => writeFrame(process.stdout, frame);
const env = runnerEnvironment(process.env);

const keeper = await reachKeeper();
send({ type: "hello", version: packageVersion(), root: resolve(folder), secrets: secretsOfEnvironment(env) });
const runner = await RunnerProcess.start(env, new ProcessGroups(), {
  message: (message) => send({ type: "message", message }),
  text: (text) => send({ type: "text", text }),
  endOfOutput: () => send({ type: "endOfOutput" }),
});
void runner.ended.then(({ code, signal }) => send({ type: "exit", code, signal }));

for await (const frame of readFrames<ToRelay>(process.stdin)) {
  if (frame.type === "message") runner.send(frame.message);
  else if (frame.type === "ping") {
    keeper.write(`${frame.aliveForMs}\n`);
    send({ type: "pong" });
  } else runner[frame.type]();
}
process.exit();

/** It may still be starting. If it never listens, it ends this process too. */
async function reachKeeper(): Promise<Socket> {
  for (; ; await sleep(50)) {
    const socket = connect(`\0${socketName}`);
    if (await once(socket, "connect").catch(() => undefined)) return socket;
  }
}
