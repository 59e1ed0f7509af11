import type { Engine } from "@zonda/engine/engine";
import type { Setup } from "./engine.ts";

/** With no endpoint, the code for traces is not even loaded. */
export async function startTraces({ settings, log }: Setup, engine: Engine): Promise<AsyncDisposable | undefined> {
  const { tracesUrl: url, tracesHeaders: headers = {}, serviceName = "zonda" } = settings;
  if (url === undefined) return undefined;
  const { TraceExporter } = await import("@zonda/engine/telemetry/trace-exporter");
  const exporter = new TraceExporter({ url, headers, serviceName }, log);
  engine.runs.observers.add((milestone) => exporter.add(milestone));
  return { [Symbol.asyncDispose]: () => engine.runs.idle().then(() => exporter.close()) };
}
