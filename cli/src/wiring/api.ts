import type { Engine } from "@zonda/engine/engine";
import { tokenHolders } from "@zonda/engine/tokens/holders";
import { type RunningServer, startServer } from "@zonda/server/server";
import { connectionTester } from "../connection-test/tester.ts";
import type { Setup } from "./engine.ts";

export interface ApiOptions {
  host: string;
  port: number;
  devToken?: string;
}

export function startApi({ settings, env }: Setup, engine: Engine, options: ApiOptions): Promise<RunningServer> {
  const { host, port, devToken } = options;
  const authenticate = tokenHolders(engine, { admin: settings.adminToken, dev: devToken });
  return startServer({
    engine,
    host,
    port,
    publicUrl: settings.publicUrl,
    authenticate,
    testConnection: connectionTester(env),
  });
}
