import type { OutputSettings } from "@zonda/engine/outputs";
import type { Settings } from "../settings/settings.ts";

export function outputSettings(settings: Settings, env: NodeJS.ProcessEnv): OutputSettings | undefined {
  const { outputStore: location, outputThresholdBytes: thresholdBytes } = settings;
  if (location && "bucket" in location) {
    // The S3 client reads only the process's own environment, and would miss what `.env` holds.
    for (const [name, value] of Object.entries(env)) if (name.startsWith("AWS_")) process.env[name] ??= value;
  }
  return location && { location, thresholdBytes };
}
