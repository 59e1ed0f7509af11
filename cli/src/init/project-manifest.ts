import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { Refusal } from "@zonda/core/errors";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import { globSync } from "tinyglobby";
import { z } from "zod";
import { ownManifest } from "./own-package.ts";

export const OWN_TARBALL = `vendor/zonda-${ownManifest.version}.tgz`;

export const LINT = "oxlint --type-aware dags";

export const SCRIPTS = {
  dev: "zonda dev",
  check: `tsc && ${LINT} && zonda check`,
  test: "vitest run",
};

const NEW_MANIFEST = '{\n  "private": true\n}\n';
const NPM_INIT_TEST = 'echo "Error: no test specified" && exit 1';

const section = z.record(z.string(), z.string()).default({});
const manifestSchema = z.looseObject({ scripts: section, dependencies: section, devDependencies: section });

export interface CompletedManifest {
  text: string;
  /** Such as `scripts.dev`. */
  added: string[];
  scripts: Record<string, string>;
}

/** The text of a package.json, with what it lacks added in its own layout. */
export function completeManifest(file: string): CompletedManifest {
  let text = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : NEW_MANIFEST;
  const before = parseManifest(text, file);
  const packages = { ...before.dependencies, ...before.devDependencies };
  const margin = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !margin.startsWith("\t"), tabSize: margin.length };
  const added: string[] = [];
  const add = (path: JSONPath, value: string): void => {
    text = applyEdits(text, modify(text, path, value, { formattingOptions }));
    added.push(path.join("."));
  };

  // It would change how the project's own code is read.
  if (!("type" in before) && !holdsCode(dirname(file))) add(["type"], "module");
  for (const [name, script] of Object.entries(SCRIPTS)) {
    if ((before.scripts[name] ?? NPM_INIT_TEST) === NPM_INIT_TEST) add(["scripts", name], script);
  }
  if (!("zonda" in packages)) add(["dependencies", "zonda"], `file:${OWN_TARBALL}`);
  if (!("zod" in packages)) add(["dependencies", "zod"], ownManifest.dependencies.zod);
  for (const name of ["@types/node", "oxlint", "oxlint-tsgolint", "tsx", "typescript", "vitest"] as const) {
    if (!(name in packages)) add(["devDependencies", name], ownManifest.devDependencies[name]);
  }
  return { text, added, scripts: parseManifest(text, file).scripts };
}

function holdsCode(folder: string): boolean {
  return globSync("**/*.{js,jsx,ts,tsx}", { cwd: folder, ignore: ["**/node_modules"] }).length > 0;
}

function parseManifest(text: string, file: string): z.infer<typeof manifestSchema> {
  try {
    return manifestSchema.parse(JSON.parse(text));
  } catch (error) {
    const fault = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
    throw new Refusal("INVALID", `${file} can't be read, so nothing was written.\n${fault}`);
  }
}
