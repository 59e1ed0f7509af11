import { Refusal } from "@zonda/core/errors";
import type { DatabaseLocation } from "@zonda/prisma/database";

interface DatabaseSettings {
  databaseUrl?: string;
  directDatabaseUrl?: string;
  databasePoolSize?: number;
}

/** Not a web URL, since it may list hosts or have none. An @ after them means that a / ? or # cut the password short. */
const DATABASE_URL = /^postgres(?:ql)?:\/\/(?:[^/?#]*@)?([^?#@]*)(?:[?#][^@]*)?$/;

export function databaseUrl(text: string, name: string): string {
  if (DATABASE_URL.test(text)) return text;
  const example = "postgres://user:password@host:5432/name";
  throw new Refusal("INVALID", `${name} must look like ${example}, with any / ? # or @ inside a part percent-encoded.`);
}

/** The hosts and the database's name, with no password. */
export function placeOf(url: string): string {
  return DATABASE_URL.exec(url)?.[1] ?? "";
}

/** With one, a long transaction would keep a worker from renewing its lease. */
export function poolSize(text: string, name: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 2 && Number(text) <= 1_000) return Number(text);
  throw new Refusal("INVALID", `${name} must be a whole number from 2 to 1000.`);
}

export function serverLocation(settings: DatabaseSettings): Extract<DatabaseLocation, { url: string }> | undefined {
  const { databaseUrl: url, directDatabaseUrl: directUrl, databasePoolSize } = settings;
  return url === undefined ? undefined : { url, directUrl, poolSize: databasePoolSize };
}
