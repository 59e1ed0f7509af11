import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { refuseTwoCopiesOfGraphql } from "./graphql-copies.ts";

function installed(...packages: string[]): string {
  const project = mkdtempSync(join(tmpdir(), "zonda-graphql-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  for (const name of ["zonda", "graphql", "graphql-yoga", "graphql-ws", "@pothos/core", ...packages]) {
    mkdirSync(join(project, "node_modules", name), { recursive: true });
    writeFileSync(join(project, "node_modules", name, "index.js"), "");
  }
  return join(project, "node_modules", "zonda", "index.js");
}

test("a second copy of graphql is refused, with the way out", () => {
  expect(() => refuseTwoCopiesOfGraphql(installed())).not.toThrow();
  expect(() => refuseTwoCopiesOfGraphql(installed("zonda/node_modules/graphql"))).toThrow(/graphql-yoga.*"overrides"/);
});
