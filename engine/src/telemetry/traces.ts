import type { Engine } from "../engine.ts";
import type { Observer } from "./milestones.ts";
import type { TraceSettings } from "./trace-exporter.ts";

/** Sends a span for each run and attempt that this process ends. OpenTelemetry is not loaded until this is called. */
export async function exportTraces(
  { runs, log }: Pick<Engine, "runs" | "log">,
  settings: TraceSettings,
): Promise<AsyncDisposable> {
  const { TraceExporter } = await import("./trace-exporter.ts");
  const exporter = new TraceExporter(settings, log);
  const observer: Observer = (milestone) => exporter.add(milestone);
  runs.observers.add(observer);
  return {
    async [Symbol.asyncDispose]() {
      await runs.idle();
      runs.observers.delete(observer);
      await exporter.close();
    },
  };
}
