import { Refusal } from "@zonda/core/errors";
import type { Engine } from "@zonda/engine";
import { DEFAULT_PORT, LOOPBACK } from "../usage/options.ts";
import { type RunningApi, startApi } from "../wiring/api.ts";
import type { Setup } from "../wiring/engine.ts";

export async function startDevApi(setup: Setup, engine: Engine, devToken: string, port?: number): Promise<RunningApi> {
  const listen = (port: number): Promise<RunningApi> => startApi(setup, engine, { host: LOOPBACK, port, devToken });
  try {
    return await listen(port ?? DEFAULT_PORT);
  } catch (error) {
    // Another project's `zonda dev` may have the usual port, and everything finds this one through dev.json.
    if (port === undefined && error instanceof Refusal && error.code === "CONFLICT") return listen(0);
    throw error;
  }
}
