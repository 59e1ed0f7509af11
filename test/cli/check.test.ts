import { join } from "node:path";
import { expect, test } from "vitest";
import { dagFile, Project } from "../support/cli.ts";

const good = dagFile("good", `d.task("only", () => {});`);

test("a sound folder passes, whatever its ignored files hold", async () => {
  await using project = await Project.create({
    "my flows/good.ts": good,
    "my flows/old.ts": "const = 1",
    "my flows/.zondaignore": "old.ts\r\n",
  });
  expect(await project.run("check", "my flows")).toEqual({
    code: 0,
    stdout: "✓ 1 DAG loaded, no errors\n",
    stderr: "",
  });
  const [sound, broken] = await Promise.all(
    ["good.ts", "old.ts"].map((file) => project.run("check", join("my flows", file))),
  );
  expect([sound.code, sound.stdout]).toEqual([0, "✓ 1 DAG loaded, no errors\n"]);
  expect([broken.code, broken.stdout]).toEqual([1, expect.stringContaining(`at ${join("my flows", "old.ts")}:1:7`)]);
});

test("each mistake is named with its file and line, and harms no other file", async () => {
  await using project = await Project.create({
    "dags/good.ts": good,
    "dags/syntax.ts": "\nconst = 1;",
    "dags/cycle.ts": dagFile("cycle", `const [a, b] = [d.task("a"), d.task("b")]; d.chain(a, b, a);`),
    "dags/twice.ts": dagFile("twice", `d.task("a"); d.task("a");`),
    "dags/rival.ts": `\n${good}`,
    "dags/no-file.ts": `import "zonda";\nimport "./absent.ts";`,
    "dags/no-package.ts": `import "zonda";\nimport "absent-package";`,
    "dags/exits.ts": `import "zonda";\nprocess.exit(3);`,
  });
  const mistakes = {
    "syntax.ts": /Expected identifier/,
    "cycle.ts": /cycle/i,
    "twice.ts": /"a"/,
    "rival.ts": /"good" is already used in good.ts:1/,
    "no-file.ts": /absent.ts/,
    "no-package.ts": /absent-package/,
    "exits.ts": /process.exit/,
  };

  const [plain, { code, json }] = await Promise.all([project.run("check"), project.json("check")]);
  expect([plain.code, code]).toEqual([1, 1]);
  expect(plain.stdout).toContain("1 DAG loaded, 7 errors");
  expect(json.dags).toEqual([{ dagId: "good", file: join("dags", "good.ts") }]);
  for (const [name, cause] of Object.entries(mistakes)) {
    const file = join("dags", name);
    expect(plain.stdout).toContain(`at ${file}:2:`);
    expect(json.errors.find((error) => error.file === file).failure).toMatchObject({
      message: expect.stringMatching(cause),
      source: { file, line: 2 },
    });
  }
});

test("--manifests gives a file's graph, and where each task is defined", async () => {
  await using project = await Project.create({
    "dags/team/orders.ts": dagFile("orders", 'const a = d.task("a", () => 1);\nd.task("b", { after: [a] }, () => 2);'),
  });
  const { dags } = JSON.parse((await project.run("check", join("dags", "team", "orders.ts"), "--manifests")).stdout);
  expect(dags[0].manifest.tasks).toMatchObject([
    { id: "a", source: { file: "orders.ts", line: 2 } },
    { id: "b", source: { file: "orders.ts", line: 3 }, upstream: [{ from: "a" }] },
  ]);
});
