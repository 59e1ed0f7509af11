import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { Final } from "./run/ending.ts";

/**
 * Imports a package that only some projects install. If it is missing, the task fails for good, with the command that
 * installs it. `system` is what needs it, for that message.
 *
 * @example
 * const { S3Client } = await importClient<typeof import("@aws-sdk/client-s3")>("@aws-sdk/client-s3", "S3");
 */
export async function importClient<Exports>(name: string, system: string): Promise<Exports> {
  const loaded = (await import(pathToFileURL(findClient(name, system)).href)) as { default?: Exports };
  // A CommonJS package has all its exports under `default`.
  return { ...loaded, ...loaded.default } as Exports;
}

/** Where an optional client is: in the project that Zonda was started in, or else beside Zonda. */
export function findClient(name: string, system: string): string {
  try {
    return createRequire(import.meta.url).resolve(name, { paths: [process.cwd(), import.meta.dirname] });
  } catch (cause) {
    if (!(cause instanceof Error && "code" in cause && cause.code === "MODULE_NOT_FOUND")) throw cause;
  }
  throw new Final(
    new Error(`${system} needs the package "${name}". Install it in your project with: npm install ${name}`),
  );
}
