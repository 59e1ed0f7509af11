import type { SessionSocket } from "./socket.ts";
import { bodyOffset, Request, readString, typeOf } from "./wire.ts";

const comments = /--.*/g;
const listenStatements = /(?:^|;)\s*LISTEN\s+(?:"((?:[^"]|"")+)"|(\w+))/gi;

/**
 * Knows which client listens on which channel, since to PGlite they are all one session. For the same reason UNLISTEN
 * would silence them all: a client stops listening by closing.
 */
export class Listeners {
  readonly #channels = new Map<SessionSocket, Set<string>>();

  /** Takes note of any LISTEN in a request that succeeded. */
  observe(socket: SessionSocket, [message]: Buffer[]): void {
    if (!message || typeOf(message) !== Request.query) return;
    for (const [, quoted, bare = ""] of readString(message).replace(comments, "").matchAll(listenStatements)) {
      const channels = this.#channels.get(socket) ?? new Set();
      this.#channels.set(socket, channels.add(quoted?.replaceAll('""', '"') ?? bare.toLowerCase()));
    }
  }

  forget(socket: SessionSocket): void {
    this.#channels.delete(socket);
  }

  deliver(notification: Buffer): void {
    // The channel follows the sender's process id.
    const channel = readString(notification, bodyOffset + 4);
    for (const [socket, channels] of this.#channels) if (channels.has(channel)) socket.push(notification);
  }
}
