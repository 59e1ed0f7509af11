import type { Engine } from "@zonda/engine";
import { exportTraces } from "@zonda/engine/telemetry";
import { isTracingOff } from "../settings/traces.ts";
import type { Setup } from "./engine.ts";

export async function startTraces({ settings, env }: Setup, engine: Engine): Promise<AsyncDisposable | undefined> {
  const url = settings.tracesUrl ?? (settings.otlpUrl && `${settings.otlpUrl}/v1/traces`);
  if (url === undefined || isTracingOff(env)) return undefined;
  // OpenTelemetry reads only the process's own environment, and would miss what `.env` holds.
  for (const [name, value] of Object.entries(env)) if (name.startsWith("OTEL_")) process.env[name] ??= value;
  return exportTraces(engine, { url, headers: { ...settings.otlpHeaders, ...settings.tracesHeaders } });
}
