import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Metafile } from "esbuild";

const ELK_NOTICE = `The graph layout is done by elkjs, unchanged, under the Eclipse Public License 2.0, which follows.
Its source is at https://github.com/kieler/elkjs and https://github.com/eclipse-elk/elk.`;

const MIT_NOTICE = `Permission is hereby granted, free of charge, to any person obtaining
a copy of this software and associated documentation files (the
'Software'), to deal in the Software without restriction, including
without limitation the rights to use, copy, modify, merge, publish,
distribute, sublicense, and/or sell copies of the Software, and to
permit persons to whom the Software is furnished to do so, subject to
the following conditions:

The above copyright notice and this permission notice shall be
included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED 'AS IS', WITHOUT WARRANTY OF ANY KIND,
EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT.
IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY
CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT,
TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE
SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.`;

/** genql copies its runtime into the client that it generates. */
const GENQL_RUNTIME = "client/src/generated/runtime/";
const GENQL_FOLDER = dirname(createRequire(import.meta.url).resolve("@genql/cli/package.json"));

/** The licence of each outside package that went into a bundle, and of the others that are named. */
export async function licensesOf({ inputs }: Metafile, others: string[] = []): Promise<string> {
  const folders = new Map(others.map((name) => [name, join("node_modules", name)]));
  for (const input of Object.keys(inputs)) {
    const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
    if (folder && name) folders.set(name, folder);
    if (input.includes(GENQL_RUNTIME)) folders.set("@genql/cli", GENQL_FOLDER);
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

interface Credits {
  license: string;
  author?: string | { name: string };
  repository?: string | { url: string };
}

async function namedLicense(folder: string): Promise<string> {
  const { license, author, repository } = JSON.parse(await readFile(join(folder, "package.json"), "utf8")) as Credits;
  const lines = [`Under the ${license} licence, by its package.json. It ships no text of it.`];
  if (author) lines.push(`Author: ${typeof author === "string" ? author : author.name}`);
  if (repository) lines.push(`Source: ${typeof repository === "string" ? repository : repository.url}`);
  // It asks for its notice in every copy.
  if (license === "MIT") lines.push("", MIT_NOTICE);
  return `${lines.join("\n")}\n`;
}
