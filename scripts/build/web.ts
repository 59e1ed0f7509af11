import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { whenChanged } from "../changes.mjs";
import { type DistFile, filesUnder, pruneDist, writeDist } from "./dist.ts";
import { licensesOf } from "./licenses.ts";
import { narrowIndexes } from "./room-indexes.ts";

const FOLDER = join("dist", "web");
const PAGE = join(FOLDER, "index.html");

/** The web page. Returns the paths of its files. */
export async function buildWebPage(): Promise<string[]> {
  const sources = await Promise.all(["ui/src", "core/src", "client/src", "scripts/build"].map(filesUnder));
  const inputs = [...sources.flat().filter((path) => !path.endsWith(".test.ts")), "pnpm-lock.yaml"];
  await whenChanged({ name: "web-page", inputs, outputs: [PAGE] }, async () => {
    const files = await bundlePage();
    await writeDist(files);
    await pruneDist(
      files.map(({ path }) => path),
      FOLDER,
    );
  });
  return filesUnder(FOLDER);
}

/** Each asset is named for its content, so that it can be cached for good. The page comes last, since it names them. */
async function bundlePage(): Promise<DistFile[]> {
  const { outputFiles, metafile } = await build({
    entryPoints: { zonda: "ui/src/web/main.tsx", icon: "ui/src/web/icon.svg" },
    outdir: join(FOLDER, "assets"),
    entryNames: "[name]-[hash]",
    publicPath: "/assets",
    // ELK's worker is imported for its address.
    loader: { ".svg": "copy", ".min.js": "file" },
    bundle: true,
    plugins: [narrowIndexes],
    minify: true,
    format: "esm",
    target: "es2023",
    legalComments: "none",
    logLevel: "silent",
    metafile: true,
    write: false,
  });
  let page = await readFile("ui/src/web/index.html", "utf8");
  for (const name of outputFiles.map(({ path }) => basename(path))) {
    page = page.replace(`"${name.replace(/-\w+(?=\.\w+$)/, "")}"`, `"/assets/${name}"`);
  }
  const licenses = { path: join(FOLDER, "licenses.txt"), contents: await licensesOf(metafile) };
  const zipped = outputFiles.map(({ path, contents }) => ({
    path: join(FOLDER, "gzip", "assets", basename(path)),
    contents: gzipSync(contents),
  }));
  return [...outputFiles, ...zipped, licenses, { path: PAGE, contents: page }];
}
