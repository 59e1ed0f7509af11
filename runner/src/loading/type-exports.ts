// A file that is compiled alone can't tell whether a name that it takes from another is a type, as in
// `export { Options } from "./options"`. Such a name is given an export, so that the modules link.
import { type EcmaScriptModule, parseSync } from "oxc-parser";
import { targetOf } from "../protocol/bundle-modules.ts";
import { cached } from "../protocol/cached.ts";
import { TYPESCRIPT_FILE } from "./compile.ts";
import type { Assembled } from "./source-file.ts";

/** By specifier, in the order of the imports. */
export function namesTakenBy({ staticImports, staticExports }: EcmaScriptModule): Map<string, string[]> {
  const imports = staticImports.map(({ moduleRequest, entries }) => ({
    moduleRequest,
    names: entries.map(({ importName }) => (importName.kind === "Default" ? "default" : importName.name)),
  }));
  const exports = staticExports.flatMap(({ entries }) =>
    entries.flatMap(({ moduleRequest, importName, localName }) =>
      // An import that is exported again is among the imports already.
      moduleRequest && !imports.some((each) => each.moduleRequest.start === moduleRequest.start) && !localName.name
        ? { moduleRequest, names: [importName.name] }
        : [],
    ),
  );
  const taken = new Map<string, string[]>();
  for (const { moduleRequest, names } of [...imports, ...exports].sort(
    (a, b) => a.moduleRequest.start - b.moduleRequest.start,
  )) {
    taken.set(moduleRequest.value, [
      ...(taken.get(moduleRequest.value) ?? []),
      ...names.filter((name) => name !== null),
    ]);
  }
  return taken;
}

/** esbuild has already refused any use of a missing name as a value, so what is missing here is a type. */
export function addTypeExports(byFile: Map<string, Assembled>): void {
  const exported = new Map<Assembled, Set<string | null>>();
  const exportsOf = (each: Assembled): Set<string | null> => cached(exported, each, () => exportedNames(each.record));
  for (const { module, record } of byFile.values()) {
    if (!record || !TYPESCRIPT_FILE.test(module.file)) continue;
    for (const [specifier, names] of namesTakenBy(record)) {
      const target = byFile.get(targetOf(module.imports, specifier)?.file ?? "");
      if (!target?.record || names.length === 0) continue;
      const { reached, isOpen } = throughStars(target, byFile);
      for (const name of names) {
        const exporters = name === "default" ? [target] : reached;
        if (exporters.some((each) => exportsOf(each).has(name))) continue;
        if (isOpen && !exporters.some((each) => exportsInSource(each, name))) continue;
        const local = `__zondaType${exportsOf(target).add(name).size}`;
        target.module.code += `\n;var ${local}; export { ${local} as ${JSON.stringify(name)} };\n`;
      }
    }
  }
}

function exportedNames(record: EcmaScriptModule | undefined): Set<string | null> {
  const entries = record?.staticExports.flatMap((each) => each.entries) ?? [];
  return new Set(entries.map(({ exportName }) => (exportName.kind === "Default" ? "default" : exportName.name)));
}

function exportsInSource({ origin }: Assembled, name: string): boolean {
  return exportedNames(parseSync(origin.file, origin.source, { sourceType: "module" }).module).has(name);
}

/** A module and those that it has `export *` from. It is open if the names of one of them are known only when it runs. */
function throughStars(start: Assembled, byFile: Map<string, Assembled>): { reached: Assembled[]; isOpen: boolean } {
  const reached = new Set([start]);
  let isOpen = false;
  for (const { module, record } of reached) {
    for (const { moduleRequest, importName } of record?.staticExports.flatMap(({ entries }) => entries) ?? []) {
      if (!moduleRequest || importName.kind !== "AllButDefault") continue;
      const next = byFile.get(targetOf(module.imports, moduleRequest.value)?.file ?? "");
      if (next?.record) reached.add(next);
      else isOpen = true;
    }
  }
  return { reached: [...reached], isOpen };
}
