import { createHash, timingSafeEqual } from "node:crypto";
import { Refusal } from "@zonda/core/refusal";
import type { Engine } from "@zonda/engine/engine";
import type { Authenticate } from "@zonda/server/access";
import { type RunningServer, startServer } from "@zonda/server/server";
import { connectionTester } from "../connection-test/tester.ts";
import { DEFAULT_PORT } from "../usage/options.ts";

/** The API on loopback, for the holder of the one token. */
export async function startApi(
  engine: Engine,
  env: NodeJS.ProcessEnv,
  token: string,
  port: number | undefined,
): Promise<RunningServer> {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const authenticate: Authenticate = async (given) =>
    timingSafeEqual(digest(given), digest(token)) ? { name: "dev", role: "admin" } : undefined;
  const options = { engine, authenticate, testConnection: connectionTester(env), host: "127.0.0.1" };
  try {
    return await startServer({ ...options, port: port ?? DEFAULT_PORT });
  } catch (error) {
    // Another project's `zonda dev` may have the usual port, and everything finds this one through dev.json.
    if (port === undefined && error instanceof Refusal && error.code === "CONFLICT")
      return startServer({ ...options, port: 0 });
    throw error;
  }
}
