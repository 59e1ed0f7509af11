import { execFile } from "node:child_process";
import { delimiter, join, resolve } from "node:path";

const env = {
  ...process.env,
  // Prisma finds Pothos's generator on the path.
  PATH: `${resolve("node_modules", ".bin")}${delimiter}${process.env.PATH}`,
  // Keeps Prisma from reporting its use to its makers.
  CHECKPOINT_DISABLE: "1",
};

/** Runs a Node program from node_modules, and shows its output only if it fails. */
export function runTool(script: string, args: string[]): Promise<void> {
  return new Promise((succeed, fail) => {
    execFile(process.execPath, [join("node_modules", script), ...args], { env }, (error, stdout, stderr) => {
      if (error) fail(new Error(`${script} failed:\n${stdout}${stderr}`));
      else succeed();
    });
  });
}
