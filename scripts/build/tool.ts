import { execFile } from "node:child_process";
import { join } from "node:path";

/** Runs a Node program from node_modules, and shows its output only if it fails. */
export function runTool(script: string, args: string[]): Promise<void> {
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [join("node_modules", script), ...args], (error, stdout, stderr) => {
      if (error) reject(new Error(`${script} failed:\n${stdout}${stderr}`));
      else resolve();
    });
  });
}
