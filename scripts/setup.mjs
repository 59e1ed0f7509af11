// Installs and builds whatever is out of date. It must run in a fresh clone, on Node alone.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { whenChanged } from "./changes.mjs";

const pnpm = "pnpm@12.31.0";

/** @param {string} command */
function run(command) {
  // npx is a batch file on Windows, hence the shell. Standard output is left to the caller: `npm pack --json`, say.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", process.stderr, process.stderr] });
  if (status !== 0) process.exit(status ?? 1);
}

const manifests = [".", ...readdirSync(".")]
  .map((folder) => join(folder, "package.json"))
  .filter((path) => existsSync(path));

await whenChanged(
  {
    name: "install",
    inputs: ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests],
    outputs: [join("node_modules", ".modules.yaml"), join("cli", "node_modules")],
  },
  // Without --package, npx inherits that of an `npx --package <git URL>` which is building this clone.
  () => run(`npx -y --package=${pnpm} pnpm install --frozen-lockfile --ignore-scripts`),
);
run(["node --import tsx scripts/build.ts", ...process.argv.slice(2)].join(" "));
