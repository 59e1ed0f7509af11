const IMPORT = /^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))/gm;

/** The top-level packages that a module's import statements name, wherever those stand. */
export function importedNames(source: string): string[] {
  return Array.from(source.matchAll(IMPORT)).flatMap(
    ([, from, list = ""]) => from ?? list.split(",").flatMap((module) => /\w+/.exec(module)?.[0] ?? []),
  );
}
