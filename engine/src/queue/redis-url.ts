export interface RedisAddress {
  host: string;
  port: number;
}

export interface RedisUrl {
  /** With one host and no group, as ioredis reads it: the user, the password, the database and any options. */
  clientUrl: string;
  usesTls: boolean;
  /** Of Redis itself, or of its Sentinels. */
  addresses: RedisAddress[];
  /** The name under which the Sentinels watch the primary. */
  sentinelGroup: string | undefined;
}

/** An @ after the hosts means that a / ? or # cut the password short. */
const PARTS = /^(rediss?)(\+sentinel)?:\/\/([^/?#]*@)?([^/?#@]+)(\/[^?#@]*)?([?#][^@]*)?$/;
const GROUP_AND_DATABASE = /^\/([\w.-]+)(\/\d+)?$/;

/** Undefined if it is malformed. */
export function parseRedisUrl(text: string): RedisUrl | undefined {
  const [, scheme, sentinel, login = "", hostList, path = "", query = ""] = PARTS.exec(text) ?? [];
  if (hostList === undefined) return undefined;
  const [, sentinelGroup, database = ""] = sentinel ? (GROUP_AND_DATABASE.exec(path) ?? []) : [text, undefined, path];
  if (sentinel && sentinelGroup === undefined) return undefined;

  const hosts = hostList.split(",");
  if (!hosts.every((host) => host !== "" && URL.canParse(`redis://${host}`))) return undefined;
  const addresses = hosts
    .map((host) => new URL(`redis://${host}`))
    .map(({ hostname, port }) => ({
      host: hostname.replace(/^\[|]$/g, ""),
      port: Number(port || (sentinel ? 26379 : 6379)),
    }));
  const clientUrl = `${scheme}://${login}${hosts[0]}${database}${query}`;
  return { clientUrl, usesTls: scheme === "rediss", addresses, sentinelGroup };
}
