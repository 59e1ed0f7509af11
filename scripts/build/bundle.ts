import { readFile } from "node:fs/promises";
import { isBuiltin } from "node:module";
import { basename, join } from "node:path";
import { build, type Plugin } from "esbuild";
import manifest from "../../package.json" with { type: "json" };
import type { DistFile } from "./dist.ts";
import { licensesOf } from "./licenses.ts";

/** Each public entry has its source where its types say. */
const publicEntries = Object.values(manifest.exports).flatMap((entry): [string, string][] =>
  typeof entry === "string"
    ? []
    : [[basename(entry.default, ".js"), entry.types.replace(/^\.\/dist\/types\/(.+)\.d\.ts$/, "$1.ts")]],
);

const entries = { ...Object.fromEntries(publicEntries), cli: "cli/src/main.ts", child: "cli/src/runner-main.ts" };

/** A library that is made of many files is a devDependency, and so is bundled: finding them would slow each start. */
const external = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

/** An ES module has no `require`, so where bundled CommonJS calls it for an outside module, that is imported. */
const requireAsImport: Plugin = {
  name: "require-as-import",
  setup(build) {
    build.onResolve({ filter: /^[^.]/ }, ({ kind, path }) =>
      kind === "require-call" && (isBuiltin(path) || external.includes(path)) ? { path, namespace: "outside" } : null,
    );
    build.onLoad({ filter: /./, namespace: "outside" }, ({ path }) => ({
      contents: `import * as all from ${JSON.stringify(path)}; module.exports = all.default ?? all;`,
    }));
  },
};

/** GraphiQL is 9 MB of strings, which a source map would only repeat. */
const unmappedGraphiql: Plugin = {
  name: "unmapped-graphiql",
  setup(build) {
    const emptyMap = btoa(
      JSON.stringify({ version: 3, sources: ["graphiql"], sourcesContent: ["-"], mappings: "AAAA" }),
    );
    build.onLoad({ filter: /render-graphiql[\\/]esm[\\/]graphiql\.js$/ }, async ({ path }) => ({
      contents: `${await readFile(path, "utf8")}\n//# sourceMappingURL=data:application/json;base64,${emptyMap}`,
    }));
  },
};

/** The package's JavaScript. Chunks come before the entries that import them. */
export async function bundle(): Promise<DistFile[]> {
  const { outputFiles, metafile } = await build({
    entryPoints: entries,
    outdir: "dist",
    bundle: true,
    // Keeps dynamic imports lazy, and gives every entry the same copy of the SDK.
    splitting: true,
    external,
    plugins: [requireAsImport, unmappedGraphiql],
    mainFields: ["module", "main"],
    format: "esm",
    platform: "node",
    target: "node20.19",
    sourcemap: true,
    metafile: true,
    write: false,
  });
  const licenses = { path: join("dist", "licenses.txt"), contents: await licensesOf(metafile) };
  const isEntry = (file: DistFile): boolean => basename(file.path, ".js") in entries;
  return [licenses, ...outputFiles.filter((file) => !isEntry(file)), ...outputFiles.filter(isEntry)];
}
