import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Container {
  name: string;
  spec: { Cmd?: string[]; Labels: Record<string, string> };
  /** 1 is standard output, and 2 standard error. */
  print(stream: 1 | 2, content: string | Buffer): void;
  exit(code: number): void;
}

/** Stands in for the part of Docker's Engine API that runs a container, on a socket of its own, until the test ends. */
export class Daemon {
  socket = "";
  readonly images = new Set(["box:1"]);
  readonly containers = new Map<string, Container & { code?: number; log?: ServerResponse }>();
  readonly requests: IncomingMessage[] = [];
  readonly logins: unknown[] = [];
  /** "start" and "remove", each with the container's command. */
  readonly events: string[] = [];
  /** A failure to answer with, by the last part of the request's path. */
  readonly faults: Record<string, string> = {};
  #program: (container: Container) => unknown = () => {};

  /** `program` plays each container, once its log is asked for. */
  static async start(program: (container: Container) => unknown): Promise<Daemon> {
    const daemon = new Daemon();
    const folder = await mkdtemp(join(tmpdir(), "zonda-docker-"));
    [daemon.socket, daemon.#program] = [join(folder, "api.sock"), program];
    const server = createServer((request, response) => {
      void text(request).then((body) => daemon.#answer(request, body, response));
    });
    await once(server.listen(daemon.socket), "listening");
    onTestFinished(() => {
      server.close().closeAllConnections();
      return rm(folder, { recursive: true, force: true });
    });
    return daemon;
  }

  #answer(request: IncomingMessage, body: string, response: ServerResponse): unknown {
    this.requests.push(request);
    const { pathname, searchParams: query } = new URL(request.url ?? "", "http://docker");
    const send = (status: number, json?: unknown): unknown => response.writeHead(status).end(JSON.stringify(json));
    const [, kind, name = "", action = request.method === "DELETE" ? "remove" : ""] = pathname.split("/");
    if (this.faults[action]) return send(500, { message: this.faults[action] });
    if (pathname === "/auth") {
      this.logins.push(JSON.parse(body));
      return send(200, {});
    }
    if (pathname === "/images/create") {
      if (this.faults["pull"]) return send(200, { errorDetail: { message: this.faults["pull"] } });
      this.images.add(`${query.get("fromImage")}:${query.get("tag")}`);
      return send(200, { status: "Downloaded newer image" });
    }
    if (kind === "images") {
      return this.images.has(pathname.slice(8, -5)) ? send(200, {}) : send(404, { message: "No such image" });
    }
    if (name === "create") return send(201, { Id: this.#create(query.get("name") ?? "", body) });
    if (name === "json") {
      const { label } = JSON.parse(query.get("filters") ?? "") as { label: [string] };
      const [key = "", value] = label[0].split("=");
      const all = [...this.containers.values()].map(({ name, spec }) => ({ Id: name, Labels: spec.Labels }));
      const matching = all.filter(({ Labels }) => Labels[key] === value);
      return send(200, matching);
    }

    const container = this.containers.get(name);
    if (!container) return send(404, { message: "No such container" });
    if (action === "wait") return send(200, { StatusCode: container.code });
    if (action === "json") return send(200, { State: { OOMKilled: container.code === 137 } });
    if (action === "logs") {
      container.log = response;
      response.writeHead(200, { "content-type": "application/vnd.docker.multiplexed-stream" }).flushHeaders();
      return this.#program(container);
    }
    if (action === "remove") {
      if (container.code === undefined && query.get("force") !== "true") return send(409, { message: "It is running" });
      container.exit(137);
      this.containers.delete(name);
    }
    this.events.push([action, ...(container.spec.Cmd ?? [])].join(" "));
    return send(204);
  }

  #create(name: string, body: string): string {
    this.containers.set(name, {
      name,
      spec: JSON.parse(body) as Container["spec"],
      print(stream, content) {
        const header = Buffer.from([stream, 0, 0, 0, 0, 0, 0, 0]);
        header.writeUInt32BE(Buffer.byteLength(content), 4);
        this.log?.write(Buffer.concat([header, Buffer.from(content)]));
      },
      exit(code) {
        this.code ??= code;
        this.log?.end();
      },
    });
    return name;
  }
}
