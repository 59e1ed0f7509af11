import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CHECKOUT, runTool } from "../support/cli.ts";
import { PAGES, readPage } from "./pages.ts";

// A sample may be a fragment. What it takes for granted is declared in fixtures/samples/<page>.ts or every-page.ts.
const preambles = join(CHECKOUT, "test/docs/fixtures/samples");
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

function samplesOf(page: string, markdown: string) {
  return [...markdown.matchAll(/^( *)```(?:ts|typescript)\b.*\r?\n([^]*?)^ *```/gm)].map((block) => ({
    page,
    fenceLine: markdown.slice(0, block.index).split("\n").length,
    code: block[2].replaceAll(new RegExp(`^${block[1]}`, "gm"), ""),
  }));
}

/** The names that `pattern` captures, each alone or in a list such as `a, type B, c as d`. */
function namesIn(source: string, pattern: RegExp) {
  return [...source.matchAll(pattern)].flatMap(([, list, name]) => (list ?? name).match(/\w+(?=\s*(,|$))/g));
}

const EXPORTED = /^export (?:(?:type )?\{([^}]+)\}|(?:declare )?(?:const|function|interface|type) (\w+))/gm;
const DECLARED =
  /^(?:export )?(?:async )?(?:import|const|let|function|interface|type) (?:(?:type )?[{[]([^}\]]+)|(\w+))/gm;

/** One line that imports what a sample does not declare. A sample that imports from "zonda" must import all it uses. */
function importsFor({ page, code }) {
  const modules = [basename(page, ".md"), "every-page"]
    .filter((name) => existsSync(join(preambles, `${name}.ts`)))
    .map((name) => [`./${name}.ts`, read(preambles, `${name}.ts`)]);
  const entry = read(CHECKOUT, "sdk/src/index.ts") + read(CHECKOUT, "operators/src/index.ts");
  if (!code.includes('from "zonda"')) modules.push(["zonda", entry]);
  const taken = new Set(namesIn(code, DECLARED));
  const imports = modules.map(([specifier, source]) => {
    const names = namesIn(source, EXPORTED).filter((name) => !taken.has(name));
    for (const name of names) taken.add(name);
    return `import { ${names.join(", ")} } from "${specifier}";`;
  });
  return imports.join(" ");
}

/** The compiler's errors, each at its page and line. The project has the built package installed, as a user's does. */
function errorsIn(samples) {
  const project = mkdtempSync(join(tmpdir(), "zonda-samples-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  symlinkSync(join(CHECKOUT, "node_modules"), join(project, "node_modules"), "junction");
  const folder = join(project, "samples");
  cpSync(preambles, folder, { recursive: true });
  cpSync(join(CHECKOUT, "package.json"), join(folder, "package.json"));
  symlinkSync(join(CHECKOUT, "dist"), join(folder, "dist"), "junction");
  for (const [index, sample] of samples.entries()) {
    writeFileSync(join(folder, `sample-${index}.ts`), `${importsFor(sample)}\n${sample.code}`);
  }
  const { stdout, stderr } = runTool(folder, "typescript/bin/tsc", "--pretty", "false");
  const located = (stdout + stderr).replaceAll(/^sample-(\d+)\.ts\((\d+),\d+\)/gm, (_, index, line) => {
    const { page, fenceLine } = samples[index];
    return `${page}:${fenceLine + Number(line) - 1}`;
  });
  return located.split(/\r?\n(?! )/).filter(Boolean);
}

test("every TypeScript sample in the manual compiles, and a wrong one is reported at its page and line", () => {
  const samples = PAGES.flatMap((page) => samplesOf(page, readPage(page)));
  expect(samples.length).toBeGreaterThan(30);
  const wrong = samplesOf("wrong.md", '# Wrong\n\n```ts\nd.task("a");\nd.task("b", shell(1));\n```\n');
  expect(errorsIn([...samples, ...wrong])).toEqual([expect.stringMatching(/^wrong\.md:5: error TS/)]);
});
