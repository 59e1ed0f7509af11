import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Refusal } from "@zonda/core/refusal";
import type { DatabaseLocation } from "@zonda/prisma/database";
import { StateFolder } from "../dev/state-folder.ts";
import { developmentEnv, readSettings, type Settings } from "../settings.ts";

/** The database that `zonda dev` would use in this folder. */
export interface Target extends Disposable {
  location: DatabaseLocation;
  /** For messages, with no password. */
  name: string;
  settings: Settings;
}

export function findTarget({ mayBeNew }: { mayBeNew: boolean }): Target {
  const settings = readSettings(developmentEnv());
  const { databaseUrl: url } = settings;
  if (url) {
    const { host, pathname } = new URL(url);
    return { location: { url }, name: `PostgreSQL at ${host}${pathname}`, settings, [Symbol.dispose]() {} };
  }
  if (!mayBeNew && !existsSync(join(resolve(".zonda"), "pglite"))) {
    throw new Refusal("NOT_FOUND", "There is no database: ZONDA_DATABASE_URL is not set, and none is in ./.zonda.");
  }
  const state = new StateFolder("`zonda dev`, or another `zonda db`, has this folder's database open. Stop it first.");
  const release = (): void => state[Symbol.dispose]();
  return {
    location: { folder: state.path },
    name: "the embedded database in .zonda",
    settings,
    [Symbol.dispose]: release,
  };
}
