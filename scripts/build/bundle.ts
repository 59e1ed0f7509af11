import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import manifest from "../../package.json" with { type: "json" };
import { mendLoweredUsing } from "../../runner/src/loading/lowered-using.ts";
import type { DistFile } from "./dist.ts";
import { licensesOf } from "./licenses.ts";
import { narrowIndexes } from "./room-indexes.ts";

/** Each public entry has its source where its types say. */
const publicEntries = Object.values(manifest.exports).flatMap((entry): [string, string][] =>
  typeof entry === "string"
    ? []
    : [[basename(entry.default, ".js"), entry.types.replace(/^\.\/dist\/types\/(.+)\.d\.ts$/, "$1.ts")]],
);

const programs = {
  cli: "cli/src/main.ts",
  child: "cli/src/runner-main.ts",
  watchdog: "runner/src/pool/watchdog.ts",
  relay: "runner/src/remote/relay.ts",
};
const entries = { ...Object.fromEntries(publicEntries), ...programs };

/** Installed beside the package, where `npm audit` sees them and users can update them. */
const external = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

/** Node takes nearly twice as long to `import` these packages' many files as to `require` them. */
const requireLargePackages: Plugin = {
  name: "require-large-packages",
  setup(build) {
    build.onResolve({ filter: /^(bullmq|cron-parser|graphql-yoga)$/ }, ({ path }) => ({ path, namespace: "required" }));
    build.onLoad({ filter: /./, namespace: "required" }, ({ path }) => {
      const names = Object.keys(createRequire(import.meta.url)(path) as object).filter((name) => name !== "default");
      const lines = [
        `import { createRequire } from "node:module";`,
        `const all = createRequire(import.meta.url)("${path}");`,
        ...names.map((name) => `export const ${name} = /* @__PURE__ */ Reflect.get(all, "${name}");`),
      ];
      return { contents: lines.join("\n") };
    });
  },
};

function refuseOtherPackages({ inputs }: Metafile): void {
  const isOutside = (path: string): boolean => path.includes("node_modules/");
  const faults = Object.entries(inputs).flatMap(([file, { imports }]) =>
    imports
      .filter(({ path }) => isOutside(path) && !isOutside(file))
      .map(({ path, original = path }) => `${file} imports ${original}, which is not in package.json's dependencies.`),
  );
  if (faults.length > 0) throw new Error(faults.join("\n"));
}

/** The package's JavaScript. Chunks come before the entries that import them. */
export async function bundle(): Promise<DistFile[]> {
  const { outputFiles, metafile } = await build({
    entryPoints: entries,
    outdir: "dist",
    bundle: true,
    // Keeps dynamic imports lazy, and gives every entry the same copy of the SDK.
    splitting: true,
    external,
    plugins: [narrowIndexes, requireLargePackages],
    format: "esm",
    platform: "node",
    target: "node20.19",
    sourcemap: true,
    metafile: true,
    write: false,
  });
  refuseOtherPackages(metafile);
  // The database template holds BullMQ's tables and functions.
  const licenses = { path: join("dist", "licenses.txt"), contents: await licensesOf(metafile, ["bullmq"]) };
  const isEntry = (file: DistFile): boolean => basename(file.path, ".js") in entries;
  const files = outputFiles.map(({ path, text }) => ({ path, contents: mendLoweredUsing(text) }));
  return [licenses, ...files.filter((file) => !isEntry(file)), ...files.filter(isEntry)];
}
