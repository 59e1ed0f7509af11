// Plain JavaScript, because setup uses it before anything is installed.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Runs a step, unless its outputs exist and its inputs are as they were when it last succeeded.
 * @param {{ name: string, inputs: string[], outputs: string[] }} step
 * @param {() => void | Promise<void>} run
 * @returns {Promise<void>}
 */
export async function whenChanged({ name, inputs, outputs }, run) {
  const hash = createHash("sha256");
  for (const input of inputs.toSorted()) hash.update(`${input}\0`).update(readFileSync(input)).update("\0");
  const digest = hash.digest("hex");

  const stamp = join("node_modules", ".cache", "zonda", name);
  if ([stamp, ...outputs].every((path) => existsSync(path)) && readFileSync(stamp, "utf8") === digest) return;

  // A step that fails halfway has spoiled its outputs, even if its inputs are then changed back.
  if (existsSync(stamp)) writeFileSync(stamp, "");
  await run();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
}
