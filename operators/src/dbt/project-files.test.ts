import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { includeProject } from "./project-files.ts";

function project(files: Record<string, string>) {
  const path = mkdtempSync(join(tmpdir(), "zonda-dbt-test-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(path, file)), { recursive: true });
    writeFileSync(join(path, file), text);
  }
  const watched = new Set<string>();
  const stored = () => [
    ...includeProject({
      path,
      include: (file) => readFileSync(join(path, file), "utf8"),
      derive: (_, make) => make((each) => watched.add(relative(path, each).replaceAll("\\", "/"))),
    }).keys(),
  ];
  return { path, stored, watched };
}

test("it stores what dbt reads, of packages too, and watches where more could appear", () => {
  const kept = [
    "dbt_packages/u/dbt_project.yml",
    "dbt_packages/u/macros/m.sql",
    "dbt_project.yml",
    "seeds/a.csv",
    "sql/deep/a.sql",
  ];
  const left = [
    "profiles.yml",
    "sql/profiles.yml",
    ".env",
    "target/a.sql",
    "logs/dbt.log",
    "sql/a.png",
    "dbt_packages/u/docs/a.md",
  ];
  const { path, stored, watched } = project({
    ...Object.fromEntries([...kept, ...left].map((file) => [file, ""])),
    "dbt_project.yml": 'model-paths: ["sql/"]',
    "packages.yml": "packages: [{ git: 'https://token@example.com/u.git' }]",
  });
  symlinkSync(join(path, "sql"), join(path, "sql/deep/loop"), "junction");
  expect(stored()).toEqual(kept);
  expect([...watched]).toEqual(expect.arrayContaining(["sql", "sql/deep", "macros", "dbt_packages", "selectors.yml"]));
});

test.for([
  [{}, "there is no dbt_project.yml in"],
  [{ "dbt_project.yml": "a: [" }, "dbt_project.yml is not YAML"],
  [{ "dbt_project.yml": "macro-paths: [../shared]" }, "names ../shared, which is outside the project"],
  [{ "dbt_project.yml": "model-paths: ['{{ var(1) }}']" }, "model-paths in dbt_project.yml must name folders"],
  [{ "dbt_project.yml": "", "packages.yml": "packages: [{ package: a/b }]" }, 'Run "dbt deps"'],
] as const)("%j is refused", ([files, message]) => {
  expect(project(files).stored).toThrow(message);
});
