// What the bundler writes into a bundle so that a runner can tell which of the user's files is asking.
import { relative, sep } from "node:path";

/** The module that gives a file its own `import.meta`. */
export const META_MODULE = "zonda:meta";
export const META_NAME = "__zondaMeta";
const META_IMPORT = `import ${META_NAME} from "${META_MODULE}";`;
const FROM = "?from=";

/** What is put before a file's code. It shares the first line, so that no line number changes. */
export function preambleOf(source: string): string {
  return /import\s*\.\s*meta|__dirname|__filename/.test(source) ? META_IMPORT : "";
}

/** As paths are stored: from the DAG folder, with forward slashes. */
export function pathFrom(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/");
}

export function tagSpecifier(specifier: string, importer: string): string {
  return `${specifier}${FROM}${encodeURIComponent(importer)}`;
}

/** Whether a bundle imports it before its own code runs. */
export function importsStatically(code: string, specifier: string): boolean {
  return ["\nimport", " from"].some((before) => code.includes(`${before} "${specifier}${FROM}`));
}

/** A specifier that was computed at run time has no importer. */
export function readSpecifier(tagged: string): { specifier: string; importer?: string } {
  const at = tagged.lastIndexOf(FROM);
  if (at < 0) return { specifier: tagged };
  return { specifier: tagged.slice(0, at), importer: decodeURIComponent(tagged.slice(at + FROM.length)) };
}
