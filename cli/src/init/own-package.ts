import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { packTar, type TarSource } from "modern-tar/fs";
import { globSync } from "tinyglobby";

interface OwnManifest {
  version: string;
  files: string[];
  dependencies: Record<"zod", string>;
  devDependencies: Record<"@types/node" | "oxlint" | "oxlint-tsgolint" | "tsx" | "typescript" | "vitest", string>;
}

const manifestFile = createRequire(import.meta.url).resolve("zonda/package.json");

export const ownManifest = JSON.parse(readFileSync(manifestFile, "utf8")) as OwnManifest;

/** The running Zonda as a tarball that npm installs. It is built already, so its scripts are left out. */
export async function packOwnPackage(): Promise<Buffer> {
  const root = dirname(manifestFile);
  const files = globSync([...ownManifest.files, "LICENSE", "README.md"], { cwd: root }).sort();
  const sources: TarSource[] = [
    {
      type: "content",
      content: JSON.stringify({ ...ownManifest, scripts: undefined }, null, 2),
      target: "package/package.json",
    },
    ...files.map((file): TarSource => ({ type: "file", source: join(root, file), target: `package/${file}` })),
  ];
  return gzipSync(await buffer(packTar(sources)));
}
