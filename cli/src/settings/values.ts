import { Refusal } from "@zonda/core/errors";
import { type Duration, parseDuration } from "@zonda/core/time";
import { parseRedisUrl } from "@zonda/engine/redis-url";

/** A wrong value is never quoted, since it may hold a secret. */
type Reader<Value> = (text: string, name: string) => Value;

const SHORTEST_SECRET = 32;

export function redisUrl(text: string, name: string): string {
  if (parseRedisUrl(text)) return text;
  const examples = "redis://:password@host:6379 or redis+sentinel://:password@host1:26379,host2:26379/mymaster";
  throw new Refusal(
    "INVALID",
    `${name} must look like ${examples}, with any / ? # or @ inside a part percent-encoded.`,
  );
}

export function publicUrl(text: string, name: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new Refusal("INVALID", `${name} must look like https://zonda.example.com, with no path, user or password.`);
}

export function secret(text: string, name: string): string {
  if (text.length >= SHORTEST_SECRET) return text;
  const advice = "To make one: openssl rand -base64 32";
  throw new Refusal("INVALID", `${name} must have ${SHORTEST_SECRET} characters or more. ${advice}`);
}

export function token(text: string, name: string): string {
  if (/^[!-~]+$/.test(text)) return secret(text, name);
  throw new Refusal("INVALID", `${name} must be one word of ASCII characters.`);
}

export function oneOf<const Value extends string>(values: readonly Value[]): Reader<Value> {
  return (text, name) => {
    const value = values.find((each) => each === text.toLowerCase());
    if (value) return value;
    throw new Refusal("INVALID", `${name} must be one of ${values.join(", ")}.`);
  };
}

/** In milliseconds. */
export function duration(least: Duration, most: Duration): Reader<number> {
  return (text, name) => {
    const refusal = new Refusal("INVALID", `${name} must be a number with its unit, from ${least} to ${most}.`);
    try {
      const ms = parseDuration(text);
      if (ms >= parseDuration(least) && ms <= parseDuration(most)) return ms;
    } catch {
      throw refusal;
    }
    throw refusal;
  };
}
