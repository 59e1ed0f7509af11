import { Refusal } from "@zonda/core/errors";
import type { Engine } from "@zonda/engine";
import { logMilestones, shareProblems } from "@zonda/engine/telemetry";
import { openDatabase } from "@zonda/prisma/database";
import { serverLocation } from "../settings/database.ts";
import { readSettings } from "../settings/settings.ts";
import { LogOutput } from "../terminal/log-output.ts";
import { type Setup, startEngine } from "../wiring/engine.ts";
import { startTraces } from "../wiring/traces.ts";
import { jsonLog } from "./log.ts";

/** Checks the settings, and keeps the database and the engine open while the server or worker runs. */
export async function runRole(
  role: "server" | "worker",
  play: (setup: Setup, engine: Engine) => Promise<void>,
): Promise<void> {
  const { env } = process;
  const settings = readSettings(env);
  const { secretKey, oldSecretKey } = settings;
  const location = serverLocation(settings);
  const needs = (what: string): Refusal => new Refusal("INVALID", `\`zonda ${role}\` needs ${what}`);
  if (!location) throw needs("ZONDA_DATABASE_URL, the URL of a PostgreSQL database. `zonda dev` runs without one.");
  if (!secretKey) throw needs("ZONDA_SECRET_KEY, the same in every process. To make one: openssl rand -base64 32");

  await using output = new LogOutput();
  const log = jsonLog(role, output, settings.logLevel);
  const setup = { settings, env, log };
  await using database = await openDatabase(location, {
    onError: (error) => log.warn({ err: error }, "The database had a fault."),
    onMigrating: (message) => log.info(message),
    onWarning: (message) => log.warn(message),
  });
  await using engine = await startEngine(setup, database, {
    current: secretKey,
    old: oldSecretKey ? [oldSecretKey] : [],
  });
  output.reportTo(engine.problems);
  await using _problems = shareProblems(engine, role);
  engine.runs.observers.add(logMilestones(log));
  await using _traces = await startTraces(setup, engine);
  await play(setup, engine);
  engine.outdated.throwIfAborted();
}
