import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../support/cli.ts";

/** Safeguards that can be cut out of the copy, to show that the checks notice. The product has no such switch. */
const SAFEGUARDS = {
  fence: [
    ["if (execution.worker !== null) return;", ""],
    ["event.worker !== execution.worker", "false"],
  ],
  sweep: [["await queue.send(unclaimed);", ""]],
  watchdog: [["timer = new AwakeTimer(ms, killAll);", ""]],
} as const;

export type Safeguard = keyof typeof SAFEGUARDS;

/** Copies the built package, which a rebuild then cannot change under a trial. Gives the path of its command. */
export function copyBuild(from: string, folder: string, without?: Safeguard): string {
  for (const part of ["package.json", "dist/web", "prisma/migrations"]) {
    cpSync(join(from, part), join(folder, part), { recursive: true });
  }
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"), "junction");

  const cuts: readonly (readonly [string, string])[] = without ? SAFEGUARDS[without] : [];
  const missing = new Set(cuts.map(([code]) => code));
  // From each entry by following imports, since dist/ also holds the chunks of earlier builds.
  const files = new Set(readdirSync(join(from, "dist")).filter((file) => /^[a-z\d]+\.js$/.test(file)));
  for (const file of files) {
    let text = readFileSync(join(from, "dist", file), "utf8");
    for (const [chunk] of text.matchAll(/(?<="\.\/)[\w-]+-[A-Z\d]{8}\.js(?=")/g)) files.add(chunk);
    for (const [code, replacement] of cuts) {
      if (text.includes(code)) missing.delete(code);
      text = text.replace(code, replacement);
    }
    writeFileSync(join(folder, "dist", file), text);
  }
  if (missing.size > 0)
    throw new Error(`Update private-build.ts: the build no longer holds ${[...missing].join(", ")}`);
  return join(folder, "dist", "cli.js");
}
