import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";
import { type DistFile, filesUnder } from "./dist.ts";
import { runTool } from "./tool.ts";

const specifiers = /(?<=\b(?:from |import\(?|import |module ))"([^"]+)"/g;

/** The types of the public entries, in dist/types/ under the paths that their sources have. */
export async function declarations(): Promise<DistFile[]> {
  const emitted = await mkdtemp(join(tmpdir(), "zonda-types-"));
  try {
    await runTool("typescript/bin/tsc", ["--project", "tsconfig.declarations.json", "--outDir", emitted]);
    return await Promise.all(
      (await filesUnder(emitted)).map(async (path) => {
        const file = relative(emitted, path);
        const text = await readFile(path, "utf8");
        return {
          path: join("dist", "types", file),
          contents: text.replace(specifiers, (_, specifier: string) => `"${asInstalled(specifier, file)}"`),
        };
      }),
    );
  } finally {
    await rm(emitted, { recursive: true });
  }
}

/** An installed package has no `@zonda/*` packages beside it, and no `.ts` files. */
function asInstalled(specifier: string, importer: string): string {
  if (specifier.startsWith(".")) return specifier.replace(/\.ts$/, ".js");
  if (!specifier.startsWith("@zonda/")) return specifier;
  const target = relative(".", createRequire(resolve(importer)).resolve(specifier)).replace(/\.ts$/, ".js");
  return `./${relative(dirname(importer), target).replaceAll(sep, "/")}`.replace("./../", "../");
}
