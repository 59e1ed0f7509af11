import { randomUUID } from "node:crypto";

const FIRST_PING_MS = 120_000;

/**
 * It ends when the relay does, or once the last time that the relay passed on has run out. The relay could not see to that
 * itself, since it blocks while its worker reads nothing.
 */
const KEEPER = `
let timer = setTimeout(process.exit, ${FIRST_PING_MS});
process.on("SIGTERM", () => process.exit());
require("node:net").createServer((relay) => {
  relay.on("error", () => process.exit()).on("close", () => process.exit());
  require("node:readline").createInterface(relay).on("line", (ms) => {
    clearTimeout(timer);
    timer = setTimeout(process.exit, Number(ms));
  });
}).listen("\\0" + process.argv[1]);`;

const RELAY = `
Promise.resolve()
  .then(() => import(require.resolve("zonda/package.json").replace(/package.json$/, "dist/relay.js")))
  .catch((error) => {
    console.error("Its image must have Zonda installed in its working folder, " + process.cwd() + ". " + error.message.split("\\n")[0]);
    process.exit(1);
  });`;

/** Two programs for one container. */
export interface RemoteCommands {
  /** The container's first process, with which all the others end. */
  keeper: string[];
  /** Run beside it, since what the first process prints is logged, and frames hold secrets. */
  relay: string[];
}

/** `folder` is the name that the DAG folder would have in the container's working folder. */
export function remoteCommands(folder: string): RemoteCommands {
  const socket = `zonda-${randomUUID()}`;
  return { keeper: ["node", "--eval", KEEPER, socket], relay: ["node", "--eval", RELAY, socket, folder] };
}
