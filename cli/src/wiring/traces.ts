import type { Engine } from "@zonda/engine/engine";
import { isTracingOff } from "../settings/traces.ts";
import type { Setup } from "./engine.ts";

/** With no endpoint, the code for traces is not even loaded. */
export async function startTraces({ settings, env, log }: Setup, engine: Engine): Promise<AsyncDisposable | undefined> {
  const url = settings.tracesUrl ?? (settings.otlpUrl && `${settings.otlpUrl}/v1/traces`);
  if (url === undefined || isTracingOff(env)) return undefined;
  // OpenTelemetry reads only the process's own environment, and would miss what `.env` holds.
  for (const [name, value] of Object.entries(env)) if (name.startsWith("OTEL_")) process.env[name] ??= value;
  const { TraceExporter } = await import("@zonda/engine/telemetry/trace-exporter");
  const exporter = new TraceExporter({ url, headers: { ...settings.otlpHeaders, ...settings.tracesHeaders } }, log);
  engine.runs.observers.add((milestone) => exporter.add(milestone));
  return { [Symbol.asyncDispose]: () => engine.runs.idle().then(() => exporter.close()) };
}
