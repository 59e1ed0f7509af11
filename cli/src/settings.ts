import { readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";
import { Refusal } from "@zonda/core/refusal";
import { decodeUtf8 } from "./given-text.ts";

const DOT_ENV = ".env";

export interface Settings {
  /** Without one, the database is embedded. */
  databaseUrl?: string;
  redisUrl?: string;
  secretKey?: string;
  /** Still accepted, while the key is being changed. */
  oldSecretKey?: string;
}

/** For `dev` and `run`: the environment, over what `.env` in the current folder holds. */
export function developmentEnv(): NodeJS.ProcessEnv {
  // A folder of that name is someone's Python environment.
  if (!statSync(DOT_ENV, { throwIfNoEntry: false })?.isFile()) return process.env;
  return { ...parseEnv(decodeUtf8(readFileSync(DOT_ENV), DOT_ENV)), ...process.env };
}

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const databaseUrl = readUrl(env, "ZONDA_DATABASE_URL", /^postgres(ql)?:/, "postgres://user:password@host:5432/name");
  const redisUrl = readUrl(env, "ZONDA_REDIS_URL", /^rediss?:/, "redis://:password@host:6379");
  if (redisUrl && !databaseUrl) {
    throw new Refusal("INVALID", "ZONDA_REDIS_URL needs ZONDA_DATABASE_URL: Redis only delivers, and keeps nothing.");
  }
  const secretKey = env.ZONDA_SECRET_KEY?.trim() || undefined;
  const oldSecretKey = env.ZONDA_OLD_SECRET_KEY?.trim() || undefined;
  return { databaseUrl, redisUrl, secretKey, oldSecretKey };
}

/** An empty setting is unset. A wrong one is never quoted, since it may hold a password. */
function readUrl(env: NodeJS.ProcessEnv, name: string, scheme: RegExp, example: string): string | undefined {
  const url = env[name]?.trim();
  if (!url) return undefined;
  // An @ after the host means that a / ? or # cut the password short.
  if (scheme.test(url) && URL.canParse(url) && /^\w+:\/\/[^/?#]*([/?#][^@]*)?$/.test(url)) return url;
  throw new Refusal("INVALID", `${name} must look like ${example}, with any / ? # or @ inside a part percent-encoded.`);
}
