import { execFile } from "node:child_process";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { whenChanged } from "../../scripts/changes.mjs";

const schema = "schema.graphql";
const output = join("client", "src", "generated");
const scalars = ["DateTime:string", "JSON:unknown"];
/** genql takes a colon in an argument's description for the sign of a required argument. */
const HIDDEN_COLON = "\uFF1A";

/** Makes the client's types, and its table of fields, from schema.graphql. Run it from the repository's root. */
export async function generateClient(): Promise<void> {
  const genql = createRequire(import.meta.url).resolve("@genql/cli/dist/cli.js");
  const inputs = [schema, genql, fileURLToPath(import.meta.url)];
  await whenChanged({ name: "graphql-client", inputs, outputs: [join(output, "index.ts")] }, async () => {
    const copy = join(output, schema);
    const text = await readFile(schema, "utf8");
    await mkdir(output, { recursive: true });
    await writeFile(
      copy,
      text.replace(/"""[^]*?"""/g, (words) => words.replaceAll(":", HIDDEN_COLON)),
    );
    await promisify(execFile)(process.execPath, [genql, "--schema", copy, "--output", output, "-S", ...scalars]);
    for (const file of (await readdir(output, { recursive: true })).filter((name) => name.endsWith(".ts"))) {
      await writeFile(join(output, file), adapted(await readFile(join(output, file), "utf8")));
    }
  });
}

/** genql writes imports with no extension, and constraints that its own types break, which users' compilers would report. */
function adapted(code: string): string {
  return code
    .replaceAll(HIDDEN_COLON, ":")
    .replace(/(?<=from ')\.\/(\w+)(?=')/g, (path, name) => (name === "runtime" ? `${path}/index.ts` : `${path}.ts`))
    .replace(/SRC extends Anify<DST>( \| undefined)?/g, "SRC")
    .replace("Exclude<keyof DST, FieldsToRemove>", "keyof SRC & Exclude<keyof DST, FieldsToRemove>");
}
