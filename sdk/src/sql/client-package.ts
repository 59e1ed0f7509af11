import { createRequire } from "node:module";
import { Final } from "../run/ending.ts";

/** Where an optional client is: in the project that Zonda was started in, or else beside Zonda. */
export function findClient(name: string, database: string): string {
  try {
    return createRequire(import.meta.url).resolve(name, { paths: [process.cwd(), import.meta.dirname] });
  } catch (cause) {
    if (!(cause instanceof Error && "code" in cause && cause.code === "MODULE_NOT_FOUND")) throw cause;
  }
  throw new Final(
    new Error(`${database} needs the package "${name}". Install it in your project with: npm install ${name}`),
  );
}
