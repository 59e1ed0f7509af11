import { isIP } from "node:net";
import { checkServerIdentity, type ConnectionOptions } from "node:tls";
import { Redis, type RedisOptions } from "ioredis";
import type { RedisAddress, RedisUrl } from "./redis-url.ts";

type Options = Omit<RedisOptions, "replyMapping">;

/** What a client and its duplicates have in common. */
interface Shared {
  clients: Set<Redis>;
  clusterNodes: RedisAddress[];
  isClosed: boolean;
}

/** The longest that a command may wait in Redis for a job. */
export const LONGEST_BLOCK_MS = 5_000;
const SILENT_AFTER_MS = LONGEST_BLOCK_MS + 3_000;
/** The answers of a node that is not, or no longer, a working primary for the keys. */
const WRONG_NODE = /^(READONLY|MOVED|CLUSTERDOWN|MASTERDOWN|LOADING) /;
const SHORTEST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1_000;

/**
 * A connection that follows the primary: of a pair of servers, of a Sentinel group, or of one slot of a cluster.
 * An installation's keys share a slot, so a cluster needs no client that routes each command.
 */
export class RedisClient extends Redis {
  readonly #url: RedisUrl;
  readonly #shared: Shared;
  #address: RedisAddress;
  #redirect: RedisAddress | undefined;
  #turn = 0;
  #pause = { ms: SHORTEST_PAUSE_MS, at: 0 };

  constructor(url: RedisUrl, address: RedisAddress, options: Options, shared?: Shared) {
    super(url.clientUrl, {
      ...options,
      ...sentinelOptions(url),
      lazyConnect: true,
      socketTimeout: SILENT_AFTER_MS,
      autoResubscribe: false,
      // These would send INFO and CLIENT, which an ACL or a host may deny.
      enableReadyCheck: false,
      disableClientInfo: true,
      maintNotifications: "disabled",
    });
    this.#url = url;
    this.#shared = shared ?? { clients: new Set(), clusterNodes: [], isClosed: false };
    this.#shared.clients.add(this);
    this.#address = address;
    this.#pointAt(address);
    this.options.retryStrategy = () => this.#prepareReconnect();
    this.options.reconnectOnError = (error) => {
      this.#redirect ??= redirectIn(error, this.#address);
      // Each command that was on its way gets the same answer.
      return WRONG_NODE.test(error.message) && !this.stream.writableEnded;
    };
  }

  /** BullMQ makes the connection on which it waits for jobs this way. */
  override duplicate = ((override?: Options): Redis =>
    new RedisClient(this.#url, this.#address, { ...this.options, ...override }, this.#shared)) as Redis["duplicate"];

  /** With its duplicates. BullMQ may be about to connect one again, which would keep the process from ending. */
  closeForGood(): void {
    this.#shared.isClosed = true;
    for (const client of this.#shared.clients) client.disconnect();
  }

  override connect(...args: Parameters<Redis["connect"]>): Promise<void> {
    return this.#shared.isClosed ? Promise.reject(new Error("Connection is closed.")) : super.connect(...args);
  }

  /** Sends the commands of one turn in one write. Auto-pipelining would too, but it waits for each answer and costs more. */
  override sendCommand(...args: Parameters<Redis["sendCommand"]>): unknown {
    const { stream } = this;
    if (this.status === "ready" && stream.writableCorked === 0) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(...args);
  }

  /** Any node of a cluster can say where the slot has gone, so the URL's own may die. */
  async learnClusterNodes(): Promise<void> {
    const nodes = (await this.cluster("SLOTS"))
      .flatMap(([_first, _last, ...ofRange]) => ofRange)
      .map(([host, port]) => ({ host: announcedHost(host, this.#address), port }));
    this.#shared.clusterNodes = [...new Map(nodes.map((node) => [`${node.host}:${node.port}`, node])).values()];
  }

  /** Chooses the node to try next, and returns the pause before it. */
  #prepareReconnect(): number {
    const redirect = this.#redirect;
    this.#redirect = undefined;
    const known = [...this.#url.addresses, ...this.#shared.clusterNodes];
    this.#pointAt(redirect ?? known[this.#turn++ % known.length] ?? this.#address);
    if (redirect) return SHORTEST_PAUSE_MS;
    // ioredis's own count of attempts starts again whenever a node lets it in, as a replica does.
    const at = performance.now();
    const isRepeat = at - this.#pause.at < 3 * LONGEST_PAUSE_MS;
    this.#pause = { ms: isRepeat ? Math.min(2 * this.#pause.ms, LONGEST_PAUSE_MS) : SHORTEST_PAUSE_MS, at };
    return this.#pause.ms;
  }

  #pointAt(address: RedisAddress): void {
    if (this.#url.sentinelGroup !== undefined) return;
    this.#address = address;
    Object.assign(this.options, address);
    if (!this.#url.usesTls) return;
    const hosts = [address, ...this.#url.addresses].map(({ host }) => host);
    // ioredis leaves the name out of the handshake, and a hosted Redis picks its certificate by it.
    this.options.tls = { ...validFor(hosts), servername: hosts.find((host) => !isIP(host)) };
  }
}

/** Where a cluster's node says that the keys are, if that is what the error says. */
export function redirectIn({ message }: Error, from: RedisAddress): RedisAddress | undefined {
  const [, host, port] = /^MOVED \d+ (\S*):(\d+)/.exec(message) ?? [];
  return port === undefined ? undefined : { host: announcedHost(host, from), port: Number(port) };
}

/** A node behind a load balancer announces only a port. */
function announcedHost(host: string | null | undefined, from: RedisAddress): string {
  return host && host !== "?" ? host : from.host;
}

function sentinelOptions({ sentinelGroup, addresses, usesTls }: RedisUrl): Options {
  if (sentinelGroup === undefined) return {};
  const tls = usesTls ? validFor(addresses.map(({ host }) => host)) : undefined;
  return {
    name: sentinelGroup,
    sentinels: addresses,
    sentinelCommandTimeout: 3_000,
    sentinelRetryStrategy: () => LONGEST_PAUSE_MS,
    sentinelReconnectStrategy: () => 5_000,
    // A replaced primary takes writes until the Sentinels get round to demoting it.
    failoverDetector: true,
    enableTLSForSentinelMode: usesTls,
    sentinelTLS: tls,
    tls,
  };
}

/** Nodes are announced by their addresses, while their certificates often have only the name that is in the URL. */
function validFor(hosts: readonly string[]): ConnectionOptions {
  return {
    checkServerIdentity: (dialled, certificate) =>
      hosts.some((host) => !checkServerIdentity(host, certificate))
        ? undefined
        : checkServerIdentity(dialled, certificate),
  };
}
