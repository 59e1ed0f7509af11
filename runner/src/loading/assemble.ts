// Makes a bundle's modules from the compiled files, and from where esbuild found what each imports.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Metafile } from "esbuild";
import { type EcmaScriptModule, parseSync } from "oxc-parser";
import { type BundleModule, META_MODULE, type Modules, targetOf } from "../protocol/bundle-modules.ts";
import { type Compiled, compileData, importsAndExportsOf, toCommonJs } from "./compile.ts";
import type { Assembled, SourceFile } from "./source-file.ts";
import { addTypeExports, namesTakenBy } from "./type-exports.ts";

type Input = Metafile["inputs"][string];

/** `fileAt` takes a key of the metafile's inputs. */
export async function assemble(
  { inputs, outputs }: Metafile,
  fileAt: (key: string) => SourceFile,
): Promise<{ code: string; sourceMap: string }> {
  const entry = Object.values(outputs).find(({ entryPoint }) => entryPoint)?.entryPoint;
  const ordered = Object.entries(inputs).sort(
    ([a], [b]) => Number(b === entry) - Number(a === entry) || (a < b ? -1 : 1),
  );
  const all = await Promise.all(ordered.map(([key, input]) => moduleOf(fileAt(key), input)));
  const byFile = new Map(all.map((each) => [each.module.file, each]));
  for (const [key, input] of ordered) {
    const importer = byFile.get(fileAt(key).file);
    if (importer) addTargets(importer, input, (path) => byFile.get(fileAt(path).file), byFile);
  }
  addTypeExports(byFile);
  const contents: Modules = { modules: all.map(({ module }) => module), leading: leadingImports(all[0], byFile) };
  return { code: JSON.stringify(contents), sourceMap: JSON.stringify(all.map(({ mappings }) => mappings ?? null)) };
}

async function moduleOf(origin: SourceFile, input: Input): Promise<Assembled> {
  const { file, compiled, isOwn } = origin;
  const as = (format: BundleModule["format"], { code, mappings }: Compiled, record?: EcmaScriptModule): Assembled => ({
    module: { file, format, code, imports: {}, requires: {} },
    origin,
    mappings,
    record,
  });
  const type = input.with?.["type"];
  if (!compiled)
    return as("commonjs", await compileData(file, type === "bytes" ? readFileSync(origin.path) : origin.source, type));

  const record = importsAndExportsOf(compiled.code);
  if (record.hasModuleSyntax ? input.format !== "cjs" : input.format === "esm" && !/\.c[jt]s$/.test(file)) {
    return as("module", { ...compiled, code: compiled.code + (isOwn ? commonJsNames(compiled.code) : "") }, record);
  }
  if (!record.hasModuleSyntax && !origin.isStrict) return as("commonjs", compiled);
  const { code, mappings } = record.hasModuleSyntax ? await toCommonJs(file, compiled) : compiled;
  return as("commonjs", { code: `"use strict";\n${code.replace(/^#!/, "//")}`, mappings: `;${mappings}` });
}

/** An import of those that a module uses and does not declare. It goes last, so that no position changes. */
function commonJsNames(code: string): string {
  const errorsIn = (text: string): number =>
    parseSync("compiled.js", text, { sourceType: "module", showSemanticErrors: true }).errors.length;
  const names = ["require", "__dirname", "__filename"].filter(
    (name) => new RegExp(`\\b${name}\\b`).test(code) && errorsIn(`${code}\n;let ${name};`) === errorsIn(code),
  );
  return names.length > 0 ? `\n;import { ${names.join(", ")} } from "${META_MODULE}";\n` : "";
}

function addTargets(
  { module, origin, record }: Assembled,
  input: Input,
  moduleAt: (key: string) => Assembled | undefined,
  byFile: Map<string, Assembled>,
): void {
  const taken = record ? namesTakenBy(record) : undefined;
  const withoutMetadata = origin.compiled?.withoutMetadata;
  const surelyValues = withoutMetadata === undefined ? taken : namesTakenBy(importsAndExportsOf(withoutMetadata));
  for (const [specifier, target] of origin.outside) {
    const types = taken?.get(specifier)?.filter((name) => !surelyValues?.get(specifier)?.includes(name));
    module.imports[specifier] = { ...target, optionalNames: types?.length ? types : undefined };
    module.requires[specifier] = { specifier: target.specifier };
  }
  for (const { path, original, kind, external } of input.imports) {
    if (external && path.includes("*") && /\brequire\s*\(/.test(module.code)) {
      // A path that is computed, which the runner looks up itself. It only has to know what may be required.
      const start = posix.join(posix.dirname(module.file), path.slice(0, path.indexOf("*")));
      for (const file of byFile.keys())
        if (file.startsWith(start.replace(/^\.\/$/, ""))) module.requires[`*${file}`] = { file };
    }
    const found = external || original === undefined ? undefined : moduleAt(path);
    if (!found || original === undefined) continue;
    const { file, format } = found.module;
    if (kind === "require-call" || (kind === "import-statement" && !record)) module.requires[original] = { file };
    else if (format === "module") module.imports[original] = { file };
    else {
      const honoursEsModule = (found.origin.isOwn && !origin.isNodeModule) || undefined;
      module.imports[original] = { file, optionalNames: taken?.get(original), honoursEsModule };
    }
  }
}

function leadingImports(entry: Assembled | undefined, byFile: Map<string, Assembled>): Modules["leading"] {
  const leading: Modules["leading"] = [];
  const seen = new Set<Assembled>();
  for (let at = entry; at?.record && !seen.has(at); ) {
    const { module, record }: Assembled = at;
    seen.add(at);
    for (const specifier of namesTakenBy(record).keys()) {
      const file: string | undefined = targetOf(module.imports, specifier)?.file;
      if (file === undefined) leading.push({ file: module.file, specifier });
      else {
        at = byFile.get(file);
        break;
      }
    }
  }
  return leading;
}
