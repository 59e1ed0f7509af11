import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { NonRetryableError } from "@zonda/sdk/operator-kit";
import manifest from "../../../package.json" with { type: "json" };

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

/** The file that `importClient` would load: from the project that Zonda was started in, or else from beside Zonda. */
export function findClient(name: string, system: string): string {
  try {
    return createRequire(import.meta.url).resolve(name, { paths: [process.cwd(), import.meta.dirname] });
  } catch (cause) {
    if (!(cause instanceof Error && "code" in cause && cause.code === "MODULE_NOT_FOUND")) throw cause;
  }
  const command = `npm install ${withRange(name)}`;
  throw new NonRetryableError(
    new Error(`${system} needs the package "${name}". Install it in your project with: ${command}`),
  );
}

/** The newest release may be one that Zonda, or this Node, can't use. The quotes are for the ^, which cmd.exe would drop. */
function withRange(name: string): string {
  const range = new Map(Object.entries(manifest.peerDependencies)).get(name);
  return range ? `"${name}@${range}"` : name;
}
