import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Refusal } from "@zonda/core/errors";
import { packOwnPackage } from "../init/own-package.ts";
import { completeManifest, LINT, OWN_TARBALL, SCRIPTS } from "../init/project-manifest.ts";
import { FIRST_DAG, FIRST_DAG_FILES, SETTINGS_FILES } from "../init/templates.ts";
import { stdout } from "../terminal/screen.ts";
import { inline, pad, paint } from "../terminal/text.ts";

export async function init(folder: string): Promise<void> {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Refusal("INVALID", `"${folder}" is a file. Name a folder for the project: zonda init <folder>`);
  }
  const manifestFile = join(folder, "package.json");
  const hadManifest = existsSync(manifestFile);
  const { text, added, scripts } = completeManifest(manifestFile);
  // Our test would fail on somebody else's DAG.
  const hasOwnDag = existsSync(join(folder, FIRST_DAG));

  if (hasOwnDag) report("kept", FIRST_DAG);
  for (const [file, content] of Object.entries({ ...(!hasOwnDag && FIRST_DAG_FILES), ...SETTINGS_FILES })) {
    create(folder, file, content);
  }
  if (added.includes("dependencies.zonda")) create(folder, OWN_TARBALL, await packOwnPackage());
  if (!hadManifest) create(folder, "package.json", text);
  else if (added.length === 0) report("kept", "package.json");
  else {
    writeFileSync(manifestFile, text);
    report("updated", `package.json, adding ${added.join(", ")}`);
  }
  printNextSteps(folder, scripts);
}

function create(folder: string, file: string, content: string | Buffer): void {
  const path = join(folder, file);
  if (existsSync(path)) return report("kept", file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { flag: "wx" });
  report("created", file);
}

function report(action: "created" | "updated" | "kept", what: string): void {
  stdout.print(`  ${paint(action === "kept" ? "dim" : "green", pad(action, 8))} ${what}`);
}

function printNextSteps(folder: string, scripts: Record<string, string>): void {
  const step = (command: string, purpose: string): void =>
    stdout.print(`  ${pad(command, 32)} ${paint("dim", `# ${purpose}`)}`);
  stdout.print("\nNext:");
  if (relative(".", folder) !== "") {
    stdout.print(`  cd ${/^[\w./-]+$/.test(folder) ? folder : `"${inline(folder)}"`}`);
  }
  stdout.print("  npm install");
  step(scripts.test === SCRIPTS.test ? "npm test" : "npx vitest run dags", "test the DAG");
  step(scripts.check === SCRIPTS.check ? "npm run check" : `npx ${LINT}`, "find mistakes, such as a forgotten await");
  step(`npx zonda run ${FIRST_DAG}`, "run it here and now");
  step("npx zonda dev", "serve it, with a web page");
}
