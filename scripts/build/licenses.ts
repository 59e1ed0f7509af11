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
    if (!file) throw new Error(`The package ${name} is bundled, but has no licence file.`);
    const notice = name === "elkjs" ? `${ELK_NOTICE}\n\n` : "";
    sections.push(`===== ${name} =====\n\n${notice}${await readFile(join(folder, file), "utf8")}`);
  }
  return sections.join("\n");
}
