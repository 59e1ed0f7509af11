import { createServer } from "node:http";
import type { Engine } from "@zonda/engine/engine";
import type { Authenticate } from "../access.ts";
import { listen } from "../transport/listen.ts";
import { Monitor } from "./monitor.ts";

export interface WorkerPort extends Disposable {
  url: string;
  drain(): void;
}

/** A worker serves its probes and metrics, and nothing else. */
export async function openWorkerPort(
  engine: Engine,
  authenticate: Authenticate,
  host: string,
  port: number,
): Promise<WorkerPort> {
  const monitor = new Monitor(engine, authenticate, "worker");
  const server = createServer(monitor.inFrontOf((_, response) => void response.writeHead(404).end()));
  return {
    url: await listen(server, host, port),
    drain: () => monitor.drain(),
    [Symbol.dispose]() {
      monitor.stop();
      server.close().closeAllConnections();
    },
  };
}
