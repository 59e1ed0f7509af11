import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

test("the built package's types accept the fixtures' DAGs, and refuse each of their mistakes", () => {
  const tsc = here("../../node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "--project", here("fixtures"), "--listFiles"], {
    encoding: "utf8",
  });
  expect(stdout.split("\n").filter((line) => line.includes("error TS"))).toEqual([]);
  expect(status).toBe(0);
  expect(stdout).toContain("dist/types/sdk/src/index.d.ts");
  expect(stdout).not.toContain("sdk/src/index.ts");
});
