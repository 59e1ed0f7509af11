import { statSync } from "node:fs";
import { Refusal } from "@zonda/core/errors";

export function requireDagFolder(folder: string, command: "dev" | "check" | "deploy" | "server --dags"): void {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found?.isDirectory()) return;
  const advice = `name the folder that holds your DAG files: zonda ${command} <folder>`;
  if (found) throw new Refusal("INVALID", `"${folder}" is a file. Run it with \`zonda run\`, or ${advice}`);
  throw new Refusal(
    "NOT_FOUND",
    `There is no ${command === "check" ? "file or " : ""}folder "${folder}". Make a project with \`zonda init\`, or ${advice}`,
  );
}

export function requireDagFile(file: string): void {
  const found = statSync(file, { throwIfNoEntry: false });
  if (found?.isFile()) return;
  const fault = found ? `"${file}" is a folder.` : `There is no file "${file}".`;
  throw new Refusal("NOT_FOUND", `${fault} Name the file that exports the DAG, such as dags/orders.ts.`);
}
