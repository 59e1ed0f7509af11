import pg from "pg";
import { type ClientOptions, ServerClient } from "./server-client.ts";
import type { Host, ServerAddress } from "./server-url.ts";

/** The hosts of one URL. The one that last worked is tried first, so one that is down delays only one round. */
export class Hosts {
  readonly address: ServerAddress;
  current: Host;

  constructor(address: ServerAddress) {
    this.address = address;
    this.current = address.hosts[0];
  }

  /** Connections that fail at one host together move on by only one. */
  passOver(host: Host): void {
    const { hosts } = this.address;
    if (this.current === host) this.current = hosts[hosts.indexOf(host) + 1] ?? hosts[0];
  }
}

export interface PoolOptions extends Omit<ClientOptions, "address"> {
  max: number;
}

class HostError extends Error {
  override readonly cause: unknown;

  constructor(host: Host, cause: unknown) {
    super(`${host.name}: ${reasonOf(cause)}`);
    this.cause = cause;
  }
}

/** Every one of several hosts failed. Its message gives each host with its reason. */
export class HostsError extends AggregateError {}

type Connected = (error: Error | undefined, client: pg.PoolClient | undefined, release: () => void) => void;

/** A pool that makes each new connection to whichever host takes writes. */
export class ServerPool extends pg.Pool {
  readonly #hosts: Hosts;

  constructor(hosts: Hosts, { max, ...options }: PoolOptions) {
    super({
      Client: clientClass(hosts, { ...options, address: hosts.address }),
      max,
      idleTimeoutMillis: 60_000,
      // It also covers waiting for a free client, which under load deserves patience.
      connectionTimeoutMillis: 120_000,
    });
    this.#hosts = hosts;
    this.on("error", () => {});
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(callback: Connected): void;
  override connect(callback?: Connected): Promise<pg.PoolClient> | void {
    if (!callback) return this.#connect();
    this.#connect().then(
      (client) => callback(undefined, client, () => client.release()),
      (error: Error) => callback(error, undefined, () => {}),
    );
  }

  async #connect(): Promise<pg.PoolClient> {
    const failures: HostError[] = [];
    while (failures.length < this.#hosts.address.hosts.length) {
      try {
        return await super.connect();
      } catch (error) {
        if (!(error instanceof HostError)) throw error;
        failures.push(error);
      }
    }
    const causes = failures.map(({ cause }) => cause);
    throw causes.length === 1 ? causes[0] : new HostsError(causes, failures.map(({ message }) => message).join(" | "));
  }
}

export function reasonOf(error: unknown): string {
  // A name with several addresses fails once for each, under an error that has no message.
  if (error instanceof AggregateError && !error.message) return error.errors.join(", ");
  return error instanceof Error ? error.message : String(error);
}

/** The pool makes its own clients, and connects them with a callback. */
function clientClass(hosts: Hosts, options: ClientOptions): new () => pg.ClientBase {
  return class extends ServerClient {
    readonly #host = hosts.current;

    constructor() {
      super(hosts.current, options);
      Object.assign(this, { connect: (done: (error?: Error) => void) => this.#connect().then(() => done(), done) });
    }

    async #connect(): Promise<void> {
      await this.open().catch((cause: unknown) => {
        hosts.passOver(this.#host);
        throw new HostError(this.#host, cause);
      });
    }
  };
}
