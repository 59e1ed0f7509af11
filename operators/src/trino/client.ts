import { setTimeout as sleep } from "node:timers/promises";
import type * as Client from "trino-client";
import { importClient } from "../client-packages/import-client.ts";
import type { Settings } from "./settings.ts";
import { withIntegersMarked } from "./values.ts";

/** A busy coordinator or its proxy gives these, and the protocol asks for the request again. */
const BUSY = new Set([429, 502, 503, 504]);
const HEADERS_TOO_LARGE = 431;
const TOO_LONG =
  "Presto takes a statement with holes in a header, and this one is too long for that. Shorten it, or raise the server's http-server.max-request-header-size.";
const MOST_TRIES = 8;
/** A server answers within seconds, with or without rows. */
const REQUEST_MS = 120_000;

type Requester = ConstructorParameters<typeof Client.QueryIterator>[0];
export type Page = Client.QueryResult & { updateType?: string };
interface Reply {
  status: number;
  text: string;
  headers: Record<string, unknown>;
}

/** The requests of one session. The server keeps no state for it: what a reply sets, each later request repeats. */
export class TrinoClient {
  readonly #client: Requester;
  readonly #settings: Settings;
  readonly #headers: Record<string, string | undefined>;
  /** Each is a list of name=value. */
  readonly #lists: Record<"Session" | "Role" | "Prepared-Statement", string[]>;

  private constructor(client: Requester, settings: Settings) {
    this.#client = client;
    this.#settings = settings;
    this.#headers = { ...settings.headers };
    this.#lists = { Session: settings.properties, Role: settings.roles, "Prepared-Statement": [] };
  }

  static async open(settings: Settings): Promise<TrinoClient> {
    const { Trino } = await importClient<typeof Client>("trino-client", settings.product);
    const { server, ssl } = settings;
    // Its own `query` rounds big integers, and hides the headers that carry a transaction.
    return new TrinoClient(Reflect.get(Trino.create({ server, ssl }), "client") as Requester, settings);
  }

  get inTransaction(): boolean {
    return this.#headers["Transaction-Id"] !== "NONE";
  }

  /** Nothing runs until the page after this one is asked for, so sending it twice repeats nothing. */
  submit(statement: string, signal: AbortSignal, prepared?: string): Promise<Page> {
    return this.#page("POST", "/v1/statement", signal, statement, prepared);
  }

  next(uri: string, signal: AbortSignal): Promise<Page> {
    return this.#page("GET", uri, signal);
  }

  async cancel(uri: string, signal: AbortSignal): Promise<void> {
    await this.#send("DELETE", uri, signal);
  }

  async #page(method: string, uri: string, signal: AbortSignal, body?: string, prepared?: string): Promise<Page> {
    for (let tries = 1; ; tries++) {
      const isLast = tries === MOST_TRIES;
      const reply = await this.#send(method, uri, signal, body, prepared).catch((error: unknown) => {
        if (isLast || method === "POST") throw error;
      });
      if (reply?.status === 200) {
        this.#remember(reply.headers);
        return JSON.parse(withIntegersMarked(reply.text)) as Page;
      }
      if (reply?.status === HEADERS_TOO_LARGE && prepared) throw new Error(TOO_LONG);
      if (reply && (isLast || !BUSY.has(reply.status)))
        throw new Error(`The server answered ${reply.status}. ${reply.text.slice(0, 300)}`.trim());
      await sleep(50 * 2 ** tries, undefined, { signal });
    }
  }

  async #send(method: string, uri: string, signal: AbortSignal, data?: string, prepared?: string): Promise<Reply> {
    const { product, server, authorization, advice = "" } = this.#settings;
    const lists = Object.entries(this.#lists).map(([name, list]): [string, string] => [
      name,
      (prepared && name === "Prepared-Statement" ? [...list, prepared] : list).join(),
    ]);
    const state = [...Object.entries(this.#headers), ...lists];
    // The client keeps some state of its own, and false leaves a header out.
    const headers = Object.fromEntries<string | false>([
      ...state.map(([name]): [string, false] => [`X-Trino-${name}`, false]),
      ...state.map(([name, value]): [string, string | false] => [`X-${product}-${name}`, value || false]),
      ["Authorization", authorization ?? false],
      ["Content-Type", "text/plain; charset=utf-8"],
    ]);
    // Credentials go only to the connection's own address, whichever the server thinks it has.
    const { pathname, search } = new URL(uri, server);
    try {
      return await this.#client.request<Reply>({
        method,
        url: server + pathname + search,
        data,
        headers,
        signal,
        timeout: REQUEST_MS,
        maxRedirects: 0,
        proxy: false,
        validateStatus: null,
        transformResponse: (text: string, given, status = 0): Reply => ({ text, headers: given, status }),
      });
    } catch (error) {
      const reason = error instanceof Error ? error.message.trim() : String(error);
      // oxlint-disable-next-line preserve-caught-error -- It holds the request, and so the password.
      throw new Error(`${server} did not answer: ${reason}\n${advice}`.trim());
    }
  }

  #remember(headers: Reply["headers"]): void {
    const told = (name: string): string | undefined => {
      const value = headers[`x-${this.#settings.product}-${name}`.toLowerCase()];
      return typeof value === "string" ? value : undefined;
    };
    for (const name of ["Catalog", "Schema", "Path"]) this.#headers[name] = told(`Set-${name}`) ?? this.#headers[name];
    const transaction = told("Clear-Transaction-Id") ? "NONE" : told("Started-Transaction-Id");
    if (transaction) this.#headers["Transaction-Id"] = transaction;
    this.#lists.Session = changed(this.#lists.Session, told("Set-Session"), told("Clear-Session"));
    this.#lists.Role = changed(this.#lists.Role, told("Set-Role"));
    const prepared = this.#lists["Prepared-Statement"];
    this.#lists["Prepared-Statement"] = changed(prepared, told("Added-Prepare"), told("Deallocated-Prepare"));
  }
}

function changed(list: readonly string[], set?: string, cleared?: string): string[] {
  const added = set?.split(/, ?/) ?? [];
  const gone = new Set([...added, ...(cleared?.split(/, ?/) ?? [])].map((each) => each.split("=")[0]));
  return [...list.filter((each) => !gone.has(each.split("=")[0])), ...added];
}
