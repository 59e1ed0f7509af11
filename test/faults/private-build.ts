import { cp, readdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CHECKOUT } from "../support/cli.ts";

/** Safeguards that can be cut out of the copy, to show that the checks notice. The product has no such switch. */
const SAFEGUARDS = {
  fence: [
    ["if (execution.worker !== null) return;", ""],
    ['event.type === "report" && execution.worker === event.worker', 'event.type === "report"'],
  ],
  sweep: [["await queue.send(unclaimed);", ""]],
} as const;

export type Safeguard = keyof typeof SAFEGUARDS;

/** Copies the built package, which a rebuild then cannot change under a trial. Gives the path of its command. */
export async function copyBuild(from: string, folder: string, without?: Safeguard): Promise<string> {
  const filter = (path: string): boolean => !/\.(map|vsix|tmp|d\.ts)$/.test(path);
  for (const part of ["package.json", "dist", "prisma/migrations"]) {
    await cp(join(from, part), join(folder, part), { recursive: true, filter });
  }
  await symlink(join(CHECKOUT, "node_modules"), join(folder, "node_modules"), "junction");
  for (const [code, replacement] of without ? SAFEGUARDS[without] : []) {
    await patch(join(folder, "dist"), code, replacement);
  }
  return join(folder, "dist", "cli.js");
}

async function patch(dist: string, code: string, replacement: string): Promise<void> {
  let found = false;
  for (const name of (await readdir(dist)).filter((file) => file.endsWith(".js"))) {
    const text = await readFile(join(dist, name), "utf8");
    if (!text.includes(code)) continue;
    found = true;
    await writeFile(join(dist, name), text.replace(code, replacement));
  }
  if (!found) throw new Error(`The build no longer holds \`${code}\`. Update test/faults/private-build.ts.`);
}
