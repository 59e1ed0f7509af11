import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Metafile } from "esbuild";

const ELK_NOTICE = `The graph layout is done by elkjs, unchanged, under the Eclipse Public License 2.0, which follows.
Its source is at https://github.com/kieler/elkjs and https://github.com/eclipse-elk/elk.`;

/** The licence of each outside package that went into a bundle. */
export async function licensesOf({ inputs }: Metafile): Promise<string> {
  const folders = new Map<string, string>();
  for (const input of Object.keys(inputs)) {
    const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
    if (folder && name) folders.set(name, folder);
  }
  const sections: string[] = [];
  for (const [name, folder] of [...folders].toSorted(([a], [b]) => a.localeCompare(b, "en"))) {
    const file = (await readdir(folder)).find((each) => /^licen[cs]e/i.test(each));
    const text = file ? await readFile(join(folder, file), "utf8") : await namedLicense(folder);
    const notice = name === "elkjs" ? `${ELK_NOTICE}\n\n` : "";
    sections.push(`===== ${name} =====\n\n${notice}${text}`);
  }
  return sections.join("\n");
}

async function namedLicense(folder: string): Promise<string> {
  const { license } = JSON.parse(await readFile(join(folder, "package.json"), "utf8")) as { license: string };
  return `Under the ${license} licence, by its package.json. It ships no text of it.\n`;
}
