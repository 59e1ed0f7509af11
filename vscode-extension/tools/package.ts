// Writes the extension to dist/zonda.vsix, or to the path that is given.
import { copyFile, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { licensesOf } from "../../scripts/build/licenses.ts";
import { narrowIndexes } from "../../scripts/build/room-indexes.ts";
import { manifest } from "./manifest.ts";

const room = resolve(import.meta.dirname, "..");
const dist = resolve(room, "..", "dist");
const packagePath = resolve(process.argv[2] ?? join(dist, "zonda.vsix"));
const elk = createRequire(import.meta.url).resolve("elkjs/lib/elk-worker.min.js");

const stage = await mkdtemp(join(tmpdir(), "zonda-vsix-"));
try {
  const common = {
    bundle: true,
    minify: true,
    metafile: true,
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
  } as const;
  const [extension, webview] = await Promise.all([
    build({
      ...common,
      entryPoints: [join(room, "src", "extension.ts")],
      outfile: join(stage, manifest.main),
      platform: "node",
      target: "node20",
      external: ["vscode"],
      plugins: [narrowIndexes],
    }),
    build({
      ...common,
      entryPoints: [join(room, "src", "webview", "main.tsx")],
      outdir: join(stage, "webview"),
      format: "esm",
      target: "chrome132",
      plugins: [narrowIndexes],
    }),
  ]);
  await copyFile(elk, join(stage, "webview", "elk-worker.js"));
  await copyFile(join(room, "media", "zonda.svg"), join(stage, "webview", "zonda.svg"));
  await copyFile(join(room, "README.md"), join(stage, "README.md"));
  await copyFile(join(room, "..", "LICENSE"), join(stage, "LICENSE.txt"));
  const inputs = { ...extension.metafile.inputs, ...webview.metafile.inputs };
  await writeFile(join(stage, "NOTICES.txt"), await licensesOf({ inputs, outputs: {} }));
  await writeFile(join(stage, "package.json"), JSON.stringify(manifest, null, 2));

  await mkdir(dirname(packagePath), { recursive: true });
  await createVSIX({ cwd: stage, packagePath, dependencies: false, allowMissingRepository: true });
  // All the rest of dist/ is the npm package.
  if (dirname(packagePath) === dist) await writeFile(join(dist, ".npmignore"), "*.vsix\n");
} finally {
  await rm(stage, { recursive: true });
}
