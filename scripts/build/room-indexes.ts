import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import type { Plugin } from "esbuild";

const RE_EXPORT = /export \{([^}]*)\} from "[^"]+";/g;

/**
 * Gives each importer of a folder's index.ts only the files whose names it imports. esbuild would load the whole folder
 * with any one name, which slows every start and brings Node's modules to the browser.
 */
export const narrowIndexes: Plugin = {
  name: "narrow-indexes",
  setup(build) {
    build.onResolve({ filter: /^@zonda\/(core|sdk|runner|engine)\// }, async ({ path, importer, kind }) => {
      const file = createRequire(importer).resolve(path);
      if (kind !== "import-statement" || !file.endsWith("index.ts")) return undefined;
      const lists = (await readFile(importer, "utf8")).matchAll(new RegExp(`\\{([^{}]*)\\} from "${path}"`, "g"));
      const names = [...lists].flatMap(([, list]) => valueNames(list));
      return { path: `${path} ${names.join()}`, namespace: "index", pluginData: { file, names } };
    });
    build.onLoad({ filter: /./, namespace: "index" }, async ({ pluginData }) => {
      const { file, names } = pluginData as { file: string; names: string[] };
      const wanted = [...(await readFile(file, "utf8")).matchAll(RE_EXPORT)].filter(([, list]) =>
        valueNames(list).some((name) => names.includes(name)),
      );
      return { contents: wanted.map(([statement]) => statement).join("\n"), loader: "ts", resolveDir: dirname(file) };
    });
  },
};

/** Of a list such as `a, type B, c as d`: `a` and `c`. */
function valueNames(list = ""): string[] {
  return list.split(",").flatMap((item) => /^\s*(?!type\s)(\w+)/.exec(item)?.[1] ?? []);
}
