import { basename } from "node:path";
import { build } from "esbuild";
import manifest from "../../package.json" with { type: "json" };
import type { DistFile } from "./dist.ts";

const entries = {
  cli: "cli/src/main.ts",
  index: "sdk/src/index.ts",
  testing: "sdk/src/testing.ts",
  client: "sdk/src/client.ts",
  child: "worker/src/child/main.ts",
};

/** The package's JavaScript. Chunks come before the entries that import them. */
export async function bundle(): Promise<DistFile[]> {
  const { outputFiles } = await build({
    entryPoints: entries,
    outdir: "dist",
    bundle: true,
    // Keeps dynamic imports lazy, and gives every entry the same copy of the SDK.
    splitting: true,
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
    format: "esm",
    platform: "node",
    target: "node20.19",
    sourcemap: true,
    write: false,
  });
  const isEntry = (file: DistFile): boolean => basename(file.path, ".js") in entries;
  return [...outputFiles.filter((file) => !isEntry(file)), ...outputFiles.filter(isEntry)];
}
