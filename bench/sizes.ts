import { startPostgres, startRedis, type TestServer } from "../test/support/servers.ts";

/** Zonda's three sizes, each with the servers that it needs, by the setting that names them. */
const SIZES = {
  embedded: {},
  postgres: { ZONDA_DATABASE_URL: startPostgres },
  redis: { ZONDA_DATABASE_URL: startPostgres, ZONDA_REDIS_URL: startRedis },
} satisfies Record<string, Record<string, () => Promise<TestServer>>>;

export type Size = keyof typeof SIZES;

export const TITLES: Record<Size, string> = {
  embedded: "Embedded",
  postgres: "PostgreSQL",
  redis: "PostgreSQL + Redis",
};

export interface Servers extends AsyncDisposable {
  env: NodeJS.ProcessEnv;
}

export async function startServers(size: Size): Promise<Servers> {
  const started = new Map<string, TestServer>();
  async function stop(): Promise<void> {
    for (const server of started.values()) await server.stop();
  }
  try {
    for (const [setting, start] of Object.entries<() => Promise<TestServer>>(SIZES[size]))
      started.set(setting, await start());
  } catch (error) {
    await stop();
    throw error;
  }
  const env = Object.fromEntries([...started].map(([setting, { url }]) => [setting, url]));
  return { env, [Symbol.asyncDispose]: stop };
}
