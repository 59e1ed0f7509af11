// What Zonda 0.1.0 wrote into a bundle, whose files it joined into one module, to tell which of them is asking.
import { META_MODULE, META_NAME } from "./bundle-modules.ts";

const FROM = "?from=";

/** How much was put before a file's code, on its first line. */
export function preambleLength(source: string): number {
  return /import\s*\.\s*meta|__dirname|__filename/.test(source)
    ? `import ${META_NAME} from "${META_MODULE}";`.length
    : 0;
}

/** A specifier that was computed at run time has no importer. */
export function readSpecifier(tagged: string): { specifier: string; importer?: string } {
  const at = tagged.lastIndexOf(FROM);
  if (at < 0) return { specifier: tagged };
  return { specifier: tagged.slice(0, at), importer: decodeURIComponent(tagged.slice(at + FROM.length)) };
}
