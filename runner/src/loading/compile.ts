// Turns one source file into JavaScript that Node can run, and changes nothing else about it.
import { extname } from "node:path";
import { type Loader, transform } from "esbuild";
import type { TsConfigJson } from "get-tsconfig";
import { LRUCache } from "lru-cache";
import { type EcmaScriptModule, type Program, parseSync, Visitor } from "oxc-parser";
import { type TransformOptions, transformSync } from "oxc-transform";
import { META_NAME } from "../protocol/bundle-modules.ts";
import { cached } from "../protocol/cached.ts";
import { mendLoweredUsing } from "./lowered-using.ts";

export type CompilerOptions = TsConfigJson.CompilerOptions;

export interface Compiled {
  code: string;
  /** Left out if the code is the source. */
  mappings?: string;
  /** The specifiers of the functions that the compiler calls in place of newer syntax. */
  helpers?: string[];
  /** Its code without decorator metadata, if that differs. What only the metadata imports may be a type. */
  withoutMetadata?: string;
}

/** Something in a file that can't be compiled. `offset` counts bytes. */
export class CompileError extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export const TYPESCRIPT_FILE = /\.([cm]?ts|tsx)$/;
const TARGET = "node20.19";

/** Many DAG files import the same modules, and each is bundled alone. Both caches are sized by their keys. */
const CACHE = { maxSize: 4 * 2 ** 20, sizeCalculation: (_: unknown, key: string): number => key.length + 1 };
const records = new LRUCache<string, EcmaScriptModule>(CACHE);
const compilations = new LRUCache<string, Promise<Compiled>>(CACHE);

export function importsAndExportsOf(code: string): EcmaScriptModule {
  return cached(records, code, () => parseSync("compiled.js", code, { sourceType: "module" }).module);
}

export function compile(file: string, source: string, options: CompilerOptions): Promise<Compiled> {
  const key = `${file}\0${JSON.stringify(options)}\0${source}`;
  const compiled = cached(compilations, key, () => compileAnew(file, source, options));
  compiled.catch(() => compilations.delete(key));
  return compiled;
}

async function compileAnew(file: string, source: string, options: CompilerOptions): Promise<Compiled> {
  const lang = languageOf(file);
  const isTypeScript = lang.startsWith("ts");
  const syntax = syntaxOf(parseSync(file, source, { lang, sourceType: "module" }).program);
  const isLegacy = isTypeScript && options.experimentalDecorators === true;
  const hasMetadata = isLegacy && syntax.has("decorator") && options.emitDecoratorMetadata === true;
  // oxlint-disable-next-line typescript/no-deprecated -- Users' projects still have them.
  const { importsNotUsedAsValues = "remove", preserveValueImports } = options;
  const keepsImports = isTypeScript && (importsNotUsedAsValues !== "remove" || preserveValueImports);
  const isBeyondOxc =
    keepsImports || syntax.has("accessor") || syntax.has("namespace") || (syntax.has("decorator") && !isLegacy);
  if (isBeyondOxc && !hasMetadata) return compileWithEsbuild(file, source, options);
  if (lang === "js" && !syntax.has("using")) return { code: source };

  const settings = oxcOptions(lang, options);
  const decorator = { legacy: isLegacy, strictNullChecks: options.strictNullChecks ?? options.strict ?? false };
  const result = transformSync(file, source, {
    ...settings,
    decorator: { ...decorator, emitDecoratorMetadata: hasMetadata },
  });
  const [error] = result.errors;
  // esbuild takes some TypeScript that Oxc does not, but it can't emit metadata.
  if (error && !hasMetadata) return compileWithEsbuild(file, source, options);
  if (error) throw new CompileError(error.message, error.labels[0]?.start ?? 0);
  return {
    code: result.code,
    mappings: result.map?.mappings,
    helpers: Object.values(result.helpersUsed),
    withoutMetadata: hasMetadata ? transformSync(file, source, { ...settings, decorator }).code : undefined,
  };
}

/** For a file that has both `import` and `module.exports`, which TypeScript compiles to CommonJS. */
export function toCommonJs(file: string, { code, mappings }: Compiled): Promise<Compiled> {
  const map = btoa(JSON.stringify({ version: 3, names: [], sources: ["source"], mappings }));
  const mapped = mappings === undefined ? code : `${code}\n//# sourceMappingURL=data:application/json;base64,${map}`;
  return withEsbuild(mapped, { sourcefile: file, format: "cjs", define: { "import.meta": META_NAME } });
}

/** JSON, or the text or bytes of any other file, as CommonJS. */
export async function compileData(file: string, contents: Uint8Array | string, type = ""): Promise<Compiled> {
  const byEnding: Record<string, Loader> = { ".json": "json", ".txt": "text" };
  const byType: Record<string, Loader> = { json: "json", text: "text", bytes: "binary" };
  const loader = byType[type] ?? byEnding[extname(file)] ?? "empty";
  const { code } = await transform(contents, {
    loader,
    format: "cjs",
    target: TARGET,
    platform: "node",
    charset: "utf8",
  });
  return { code };
}

function languageOf(file: string): "js" | "jsx" | "ts" | "tsx" {
  if (TYPESCRIPT_FILE.test(file)) return file.endsWith("x") ? "tsx" : "ts";
  return file.endsWith("x") ? "jsx" : "js";
}

/** What decides the compiler. Oxc lowers neither standard decorators nor every namespace. */
function syntaxOf(program: Program): Set<"decorator" | "accessor" | "namespace" | "using"> {
  const found: ReturnType<typeof syntaxOf> = new Set();
  new Visitor({
    Decorator: () => void found.add("decorator"),
    AccessorProperty: () => void found.add("accessor"),
    TSModuleDeclaration: ({ declare }) => {
      if (!declare) found.add("namespace");
    },
    VariableDeclaration: ({ kind }) => {
      if (kind.endsWith("using")) found.add("using");
    },
  }).visit(program);
  return found;
}

function oxcOptions(lang: TransformOptions["lang"], options: CompilerOptions): TransformOptions {
  const { jsx, jsxFactory, jsxFragmentFactory, jsxImportSource, target = "esnext" } = options;
  const definesFields = options.useDefineForClassFields ?? !/^es(\d|201\d|202[01])$/i.test(target);
  const assignsFields = !definesFields && lang?.startsWith("ts");
  return {
    lang,
    sourceType: "unambiguous",
    target: TARGET,
    sourcemap: true,
    assumptions: { setPublicClassFields: assignsFields },
    typescript: {
      onlyRemoveTypeImports: options.verbatimModuleSyntax,
      removeClassFieldsWithoutInitializer: assignsFields,
      jsxPragma: jsxFactory,
      jsxPragmaFrag: jsxFragmentFactory,
    },
    jsx: jsx?.startsWith("react-jsx")
      ? {
          runtime: "automatic",
          importSource: jsxImportSource,
          development: jsx === "react-jsxdev",
          throwIfNamespace: false,
        }
      : { runtime: "classic", pragma: jsxFactory, pragmaFrag: jsxFragmentFactory, throwIfNamespace: false },
  };
}

function compileWithEsbuild(file: string, source: string, compilerOptions: CompilerOptions): Promise<Compiled> {
  return withEsbuild(source, {
    sourcefile: file,
    loader: languageOf(file),
    tsconfigRaw: JSON.stringify({ compilerOptions }),
  });
}

/**
 * esbuild renames what shadows another name, and restores the name with a helper of the file's. Written in its place,
 * the helper is also there when a function's text is run somewhere else.
 */
async function withEsbuild(source: string, options: Parameters<typeof transform>[1]): Promise<Compiled> {
  const common = { target: TARGET, platform: "node", charset: "utf8", sourcemap: "external", keepNames: true } as const;
  const { code, map } = await transform(source, { ...common, ...options, sourcesContent: false, logLevel: "silent" });
  const { mappings } = JSON.parse(map) as { mappings: string };
  const inPlace = '((f, value) => Object.defineProperty(f, "name", { value, configurable: true }))(';
  return { code: mendLoweredUsing(source.includes("__name") ? code : code.replaceAll("__name(", inPlace)), mappings };
}
