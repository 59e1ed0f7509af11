import { resolve } from "node:path";
import { expect, test } from "vitest";
import { sitesIn } from "./sites.ts";

test("what a loop defines shares a line, in whichever file that is, and a DAG exported twice counts once", () => {
  const [file, shared] = [resolve("dags/a.ts"), resolve("shared.ts")];
  const task = (id) => ({ id, work: { type: "code" }, source: { file: "../shared.ts", line: 3 } });
  const manifests = [{ dagId: "a", source: { file: "a.ts", line: 2 }, tasks: [task("eu"), task("us")] }];
  const outline = { file, manifests, texts: new Map([file, shared].map((path) => [path, ""])) };
  const outlines = [outline, { ...outline, file: resolve("dags/index.ts") }];

  expect(sitesIn(file, outlines)).toMatchObject([{ line: 1, dags: [{ file, dagId: "a" }], tasks: [] }]);
  expect(sitesIn(shared, outlines)).toMatchObject([
    {
      line: 2,
      tasks: [
        { file, taskId: "eu" },
        { file, taskId: "us" },
      ],
    },
  ]);
});
