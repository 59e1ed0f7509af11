import { type Address, checkedAddress } from "./address.ts";
import { dataOf } from "./answer.ts";
import { ClientError } from "./client-error.ts";
import { generateMutationOp, generateQueryOp, generateSubscriptionOp } from "./generated/index.ts";
import { post } from "./http.ts";
import { Outage } from "./outage.ts";
import type {
  Exactly,
  MutationResult,
  MutationSelection,
  QueryResult,
  QuerySelection,
  SubscriptionResult,
  SubscriptionSelection,
} from "./selection.ts";
import { Socket } from "./socket.ts";

export interface ApiOptions {
  /** Asked before each request and each reconnection. */
  locate(this: void): Address | Promise<Address>;
  /** The class, where there is no global one. */
  WebSocket?: unknown;
  /** Told when a subscription loses the server, and when it has it again. */
  onConnection?(this: void, connected: boolean): void;
}

/** What a call to the server may be given. */
export interface CallOptions {
  /** Makes the call throw the signal's reason. */
  signal?: AbortSignal;
}

/** The options of `query`. */
export interface QueryOptions extends CallOptions {
  /** Wait for a server that was reached before, as a subscription does, where the query would otherwise fail. */
  patient?: boolean;
}

/**
 * The whole GraphQL API, typed from its schema. Nothing here needs Node.
 *
 * @example
 * const { dags } = await api.query({ dags: { __args: { first: 10 }, nodes: { id: true, tags: true } } });
 */
export class Api {
  readonly #options: ApiOptions;
  readonly #calls = new Set<AbortController>();
  readonly #outage: Outage;
  #socket: Socket | undefined;
  #closed: ClientError | undefined;

  constructor(options: ApiOptions) {
    this.#options = options;
    this.#outage = new Outage(options.onConnection);
  }

  /** Sends a GraphQL query, written as an object. The result's type has just the fields that were selected. */
  query<S extends QuerySelection>(
    selection: Exactly<S, QuerySelection>,
    options?: QueryOptions,
  ): Promise<QueryResult<S>>;
  async query(selection: QuerySelection, options: QueryOptions = {}): Promise<unknown> {
    return this.#request(generateQueryOp(selection), options);
  }

  /** Never sent twice. */
  mutate<S extends MutationSelection>(
    selection: Exactly<S, MutationSelection>,
    options?: CallOptions,
  ): Promise<MutationResult<S>>;
  async mutate(selection: MutationSelection, { signal }: CallOptions = {}): Promise<unknown> {
    return this.#request(generateMutationOp(selection), { signal });
  }

  /**
   * Once this client has reached its server, a subscription outlasts any outage, and goes on from its last update with
   * nothing missed or repeated. Leave the loop to end it.
   */
  subscribe<S extends SubscriptionSelection>(
    selection: Exactly<S, SubscriptionSelection>,
    options?: CallOptions,
  ): AsyncIterable<SubscriptionResult<S>>;
  async *subscribe(selection: SubscriptionSelection, { signal }: CallOptions = {}): AsyncIterable<unknown> {
    const call = this.#begin(signal);
    let cursor: unknown;
    try {
      for (let failures = 0; ; ) {
        const operation = generateSubscriptionOp(resuming(selection, cursor));
        let address: Address | undefined;
        try {
          address = await this.#locate(call.signal);
          for await (const answer of this.#socketTo(address).stream(operation, call.signal)) {
            if (answer === "ended") return;
            const data = dataOf(answer);
            [cursor, failures] = [cursorOf(data), 0];
            yield data;
          }
        } catch (error) {
          await this.#outage.sitOut(error, address, failures++, call.signal);
        }
      }
    } finally {
      call.end();
    }
  }

  /** Whatever is under way throws a ClientError with the code CLOSED, as does every later call. */
  async close(): Promise<void> {
    this.#closed ??= new ClientError("CLOSED", "The client was closed.");
    for (const call of this.#calls) call.abort(this.#closed);
    this.#socket?.close();
  }

  async #request(operation: object, { signal, patient }: QueryOptions): Promise<unknown> {
    const call = this.#begin(signal);
    try {
      for (let failures = 0; ; failures++) {
        let address: Address | undefined;
        try {
          address = await this.#locate(call.signal);
          const answer = await post(address, operation, call.signal);
          this.#outage.reached();
          return dataOf(answer);
        } catch (error) {
          if (!patient) throw error;
          await this.#outage.sitOut(error, address, failures, call.signal);
        }
      }
    } finally {
      call.end();
    }
  }

  /** Gives a signal that aborts with the caller's, and when the client is closed. */
  #begin(given: AbortSignal | undefined): { signal: AbortSignal; end(): void } {
    if (this.#closed) throw this.#closed;
    given?.throwIfAborted();
    const call = new AbortController();
    const abort = (): void => call.abort(given?.reason);
    given?.addEventListener("abort", abort);
    this.#calls.add(call);
    const end = (): void => {
      given?.removeEventListener("abort", abort);
      this.#calls.delete(call);
    };
    return { signal: call.signal, end };
  }

  async #locate(signal: AbortSignal): Promise<Address> {
    const address = checkedAddress(await this.#options.locate());
    signal.throwIfAborted();
    return address;
  }

  #socketTo(address: Address): Socket {
    if (this.#socket?.address.url === address.url && this.#socket.address.token === address.token) return this.#socket;
    this.#socket?.close();
    this.#socket = new Socket(address, this.#options.WebSocket, () => this.#outage.reached());
    return this.#socket;
  }
}

/** Every subscription of the schema gives a `cursor`, and takes it back as `after`. */
function resuming(selection: SubscriptionSelection, after: unknown): SubscriptionSelection {
  const fields = Object.entries(selection).filter(
    (entry): entry is [string, { __args?: object }] => entry[1] instanceof Object,
  );
  return Object.fromEntries(
    fields.map(([name, field]) => [
      name,
      { ...field, cursor: true, __args: { ...field.__args, ...(after !== undefined && { after }) } },
    ]),
  );
}

function cursorOf(data: Record<string, unknown>): unknown {
  const [update] = Object.values(data);
  return typeof update === "object" && update !== null && "cursor" in update ? update.cursor : undefined;
}
