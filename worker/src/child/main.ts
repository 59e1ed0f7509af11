// The process in which users' code runs. It makes one call at a time, for the worker that started it.
import { getHeapStatistics } from "node:v8";
import { Call, type Surroundings } from "./call.ts";
import { Leftovers } from "./leftovers.ts";
import { LoadedProgram } from "./loaded-program.ts";
import { print, printWithoutQueueing } from "./printing.ts";
import { endOfOutput, type FromChild, type ToChild } from "./protocol.ts";

if (!process.send || !process.channel) throw new Error("Only Zonda's worker can start this program.");
const channel = process.channel;
const send: (message: FromChild) => void = process.send.bind(process);
const end = endOfOutput(process.argv.pop() ?? "");
// Users' code must not take this for a process that it forked, nor hand these flags to one that it does.
delete process.send;
process.execArgv = [];
printWithoutQueueing();

const programs = new Map<string, LoadedProgram>();
let call: Call | undefined;
/** A little code can build a lot, as a factory does, and no bundle is ever unloaded. */
const MAX_HEAP_BYTES = 128 * 2 ** 20;
let hasGrown = false;

const ownFolder = new URL(".", import.meta.url).href;
const isOfInterest = (frame: NodeJS.CallSite): boolean => !frame.getFileName()?.startsWith(ownFolder);

const formatStack = Error.prepareStackTrace.bind(Error);
Error.prepareStackTrace = (error, frames) => {
  const stack = String(formatStack(error, frames.filter(isOfInterest)));
  const hashes = new Set(stack.match(/(?<=zonda-bundle:)\w+/g));
  return [...hashes].reduce((mapped, hash) => programs.get(hash)?.positions.mapStack(mapped) ?? mapped, stack);
};

const surroundings: Surroundings = {
  leftovers: new Leftovers((id, exists) => send({ type: "group", id, exists })),
  send,
  finish(result, clean) {
    call = undefined;
    channel.ref();
    print(end);
    const isFull = hasGrown && getHeapStatistics().used_heap_size > MAX_HEAP_BYTES;
    send({ type: "done", result, clean: clean && !isFull });
  },
};

process.on("message", (message: ToChild) => {
  // During a call the channel does not keep the process alive, so that "beforeExit" tells when nothing else does.
  channel.unref();
  if (message.type === "call") {
    if (programs.size === 0) surroundings.leftovers.noteOwnResources();
    hasGrown = message.program !== undefined && programs.size > 0;
    if (message.program) programs.set(message.hash, new LoadedProgram(message.program));
    const program = programs.get(message.hash);
    if (!program) throw new Error(`The worker never sent the bundle ${message.hash}.`);
    call = new Call(program, surroundings);
    void call.make(message.request);
  } else if (!call) channel.ref();
  else if (message.type === "stop") call.stop(message.reason);
  else call.remote.receive(message);
});
process.on("beforeExit", () => {
  if (call?.ranDry()) channel.ref();
});
process.on("uncaughtException", (thrown, origin) => call?.crashed(thrown, origin));
process.on("unhandledRejection", (thrown) => call?.crashed(thrown, "unhandledRejection"));
process.on("exit", (code) => call?.exiting(code));

channel.ref();
send({ type: "ready" });
