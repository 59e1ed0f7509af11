import { createServer } from "node:http";
import type { Gateway } from "@zonda/engine/access";
import { listen } from "../transport/listen.ts";
import { Monitor } from "./monitor.ts";

export interface WorkerPort extends Disposable {
  url: string;
  drain(): void;
}

/** A worker serves its probes and metrics, and nothing else. */
export async function openWorkerPort(gateway: Gateway, host: string, port: number): Promise<WorkerPort> {
  const monitor = new Monitor(gateway, "worker");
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
