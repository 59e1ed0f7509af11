// Writes the extension to dist/zonda.vsix, or to the path that is given.
import { copyFile, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { manifest } from "./manifest.ts";

const room = resolve(import.meta.dirname, "..");
const dist = resolve(room, "..", "dist");
const packagePath = resolve(process.argv[2] ?? join(dist, "zonda.vsix"));
const elk = createRequire(import.meta.url).resolve("elkjs/lib/elk-worker.min.js");

/** The licence of each package that some of these files are from. */
async function noticesFor(inputs: string[]): Promise<string> {
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(resolve(path))?.[0] ?? []),
  );
  const notices: string[] = [];
  for (const folder of [...folders].sort()) {
    const licence = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
    const name = folder.replace(/^.*node_modules./, "");
    if (licence) notices.push(`===== ${name} =====\n\n${await readFile(join(folder, licence), "utf8")}`);
  }
  return notices.join("\n\n");
}

const stage = await mkdtemp(join(tmpdir(), "zonda-vsix-"));
try {
  const common = {
    bundle: true,
    minify: true,
    metafile: true,
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
  } as const;
  const builds = await Promise.all([
    build({
      ...common,
      entryPoints: [join(room, "src", "extension.ts")],
      outfile: join(stage, manifest.main),
      platform: "node",
      target: "node20",
      external: ["vscode"],
    }),
    build({
      ...common,
      entryPoints: [join(room, "src", "webview", "main.tsx")],
      outdir: join(stage, "webview"),
      format: "esm",
      target: "chrome132",
    }),
  ]);
  await copyFile(elk, join(stage, "webview", "elk-worker.js"));
  await copyFile(join(room, "media", "zonda.svg"), join(stage, "webview", "zonda.svg"));
  await copyFile(join(room, "README.md"), join(stage, "README.md"));
  await writeFile(
    join(stage, "NOTICES.txt"),
    await noticesFor([elk, ...builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))]),
  );
  await writeFile(join(stage, "package.json"), JSON.stringify(manifest, null, 2));

  await mkdir(dirname(packagePath), { recursive: true });
  await createVSIX({ cwd: stage, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  // All the rest of dist/ is the npm package.
  if (dirname(packagePath) === dist) await writeFile(join(dist, ".npmignore"), "*.vsix\n");
} finally {
  await rm(stage, { recursive: true });
}
