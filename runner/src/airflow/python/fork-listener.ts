import { randomUUID } from "node:crypto";
import { createServer, type Socket } from "node:net";
import { newPipePath } from "../../pool/output-pipe.ts";
import type { Greeting } from "./protocol.ts";

const MAX_GREETING_BYTES = 256;

type OnConnection = (socket: Socket, greeting: Greeting) => void;

/** Where forks connect to, since Node can't hand Python a socket. Each is known by a token that nobody else is told. */
export class ForkListener {
  readonly address = newPipePath();
  readonly #expected = new Map<string, OnConnection>();
  readonly #server = createServer((socket) => this.#greet(socket));

  constructor() {
    // If it can't listen, forks fail to connect, and say why.
    this.#server.on("error", () => {});
    this.#server.listen({ path: this.address, exclusive: true }).unref();
  }

  /** Gives the token. */
  expect(onConnection: OnConnection): string {
    const token = randomUUID();
    this.#expected.set(token, onConnection);
    return token;
  }

  forget(token: string): void {
    this.#expected.delete(token);
  }

  close(): void {
    this.#server.close();
  }

  #greet(socket: Socket, earlier: Buffer = Buffer.alloc(0)): void {
    if (earlier.length === 0) socket.on("error", () => {});
    socket.once("data", (chunk: Buffer) => {
      const bytes = Buffer.concat([earlier, chunk]);
      const end = bytes.indexOf("\n");
      if (end < 0 && bytes.length < MAX_GREETING_BYTES) return this.#greet(socket, bytes);
      const [token = "", purpose = "", pid] = bytes.toString("latin1", 0, end).split(" ");
      const onConnection = this.#expected.get(token);
      if (!onConnection) return void socket.destroy();
      onConnection(socket, { token, purpose, pid: Number(pid) });
      if (end + 1 < bytes.length) socket.unshift(bytes.subarray(end + 1));
    });
  }
}
