import type { IncomingMessage } from "node:http";
import { invalid, Refusal } from "@zonda/core/errors";
import { API_LIMITS } from "../limits.ts";

/** For a client that is still sending to read its answer. A socket that is closed with unread bytes is reset. */
const LINGER_MS = 2_000;
/** What holding a chunk costs besides its bytes. A sender may make each one byte long. */
const CHUNK_BYTES = 256;

/** The body did not arrive, for a reason that may pass. */
export class BodyNotRead extends Error {}

/** Reads bodies whole. A signature is checked only then, so what strangers can make a server hold is bounded. */
export class RequestBodies {
  #heldBytes = 0;

  /** What `read` takes is counted until `use` ends. Whatever is left of the body then is dropped. */
  async during<Result>(
    request: IncomingMessage,
    use: (read: () => Promise<Buffer>) => Promise<Result>,
  ): Promise<Result> {
    let [bytes, held] = [0, 0];
    const count = (more: number): Error | undefined => {
      bytes += more;
      held += more + CHUNK_BYTES;
      this.#heldBytes += more + CHUNK_BYTES;
      if (bytes > API_LIMITS.bodyBytes) return tooLarge();
      // Small deliveries are the usual ones, and large ones must not crowd them out.
      const isCrowded = this.#heldBytes > API_LIMITS.heldBodyBytes && held > API_LIMITS.smallBodyBytes;
      return isCrowded ? new BodyNotRead("The server is receiving too much at once. Send it again.") : undefined;
    };
    try {
      return await use(() => readBody(request, count));
    } finally {
      this.#heldBytes -= held;
      dropRest(request);
    }
  }
}

function readBody(request: IncomingMessage, count: (bytes: number) => Error | undefined): Promise<Buffer> {
  if (Number(request.headers["content-length"]) > API_LIMITS.bodyBytes) return Promise.reject(tooLarge());
  if (request.headers["content-encoding"]) return Promise.reject(invalid("The body can't be compressed."));
  const cutOff = (): Error => new BodyNotRead("The body did not arrive in time. Send it again.");
  if (request.destroyed) return Promise.reject(cutOff());
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const end = (error?: Error): void => {
      clearTimeout(deadline);
      request.off("data", take).off("end", end).off("close", giveUp);
      if (error) reject(error);
      else resolve(Buffer.concat(chunks));
    };
    const take = (chunk: Buffer): void => {
      const error = count(chunk.length);
      if (error) end(error);
      else chunks.push(chunk);
    };
    const giveUp = (): void => end(cutOff());
    const deadline = setTimeout(giveUp, API_LIMITS.bodyMs);
    request.on("data", take).on("end", end).on("close", giveUp);
  });
}

function dropRest(request: IncomingMessage): void {
  request.resume();
  if (!request.complete) setTimeout(() => request.complete || request.socket.destroy(), LINGER_MS).unref();
}

function tooLarge(): Refusal {
  return new Refusal("TOO_LARGE", `The body is over the limit of ${API_LIMITS.bodyBytes / 2 ** 20} MiB.`);
}
