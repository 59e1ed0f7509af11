import type { PGlite } from "@electric-sql/pglite";
import { exposeCrashes, release } from "./crashes.ts";
import { encode, isIdle, Reply, Request, readError, readString, split, typeOf } from "./wire.ts";

export interface Answer {
  /** For the client that asked, ending with ReadyForQuery. */
  replies: Buffer[];
  notifications: Buffer[];
  failed: boolean;
  inTransaction: boolean;
}

/** Runs requests on PGlite's one session, and lets many clients prepare the same statement in it. */
export class Backend {
  readonly #pglite: PGlite;
  /** The Parse message of each prepared statement, by name. */
  readonly #prepared = new Map<string, Buffer>();

  constructor(pglite: PGlite) {
    exposeCrashes(pglite);
    this.#pglite = pglite;
  }

  /** Rejects only if PostgreSQL crashed, and then this backend is spent. */
  async run(request: Buffer[]): Promise<Answer> {
    const parse = request.find((message) => typeOf(message) === Request.parse && readString(message) !== "");
    const known = parse && this.#prepared.get(readString(parse))?.equals(parse) ? parse : undefined;
    // `pg` closes a statement when it cannot serialise a value for it, but other clients go on using it.
    const output = await this.#exchange(request.filter((message) => message !== known && !closesStatement(message)));

    const replies = known ? [encode(Reply.parseComplete)] : [];
    const notifications: Buffer[] = [];
    let ready: Buffer | undefined;
    let failed = false;
    for (const message of output) {
      const type = typeOf(message);
      if (type === Reply.parseComplete && parse) this.#prepared.set(readString(parse), parse);
      if (type === Reply.error) failed = true;
      // After an error PGlite sends two of these, and `pg` would take the second for the answer to its next query.
      if (type === Reply.ready) ready = message;
      else (type === Reply.notification ? notifications : replies).push(message);
    }
    if (!ready) return this.#abandon(new Error("it stopped answering"), output);
    replies.push(ready);
    return { replies, notifications, failed, inTransaction: !isIdle(ready) };
  }

  close(): Promise<void> {
    return this.#pglite.close();
  }

  // PGlite's other raw methods also parse every reply, and keep the results for ever.
  async #exchange(messages: Buffer[]): Promise<Buffer[]> {
    const chunks: Buffer[] = [];
    await this.#pglite
      .execProtocolRawStream(Buffer.concat(messages), {
        syncToFs: false,
        // A copy, since the bytes are a view of memory that PostgreSQL reuses.
        onRawData: (bytes) => chunks.push(Buffer.from(bytes)),
      })
      .catch((cause: Error) => this.#abandon(cause, split(Buffer.concat(chunks))));
    return split(Buffer.concat(chunks));
  }

  #abandon(cause: Error, output: Buffer[]): never {
    release(this.#pglite.Module);
    const lastError = output.findLast((message) => typeOf(message) === Reply.error);
    const { message = cause.message, code } = lastError ? readError(lastError) : {};
    throw Object.assign(new Error(`The embedded database crashed: ${message}`, { cause }), { code });
  }
}

function closesStatement(message: Buffer): boolean {
  return typeOf(message) === Request.close && readString(message).startsWith("S");
}
