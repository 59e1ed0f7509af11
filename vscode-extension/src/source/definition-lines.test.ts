import { resolve } from "node:path";
import { expect, test } from "vitest";
import { definitionLinesIn } from "./definition-lines.ts";

test("what a loop defines shares a line, in whichever file that is, and a DAG exported twice counts once", () => {
  const [file, shared] = [resolve("dags/a.ts"), resolve("shared.ts")];
  const task = (id) => ({ id, work: { type: "code" }, source: { file: "../shared.ts", line: 3 } });
  const manifests = [{ dagId: "a", source: { file: "a.ts", line: 2 }, tasks: [task("eu"), task("us")] }];
  const dagFile = { file, manifests, texts: new Map([file, shared].map((path) => [path, ""])) };
  const dagFiles = [dagFile, { ...dagFile, file: resolve("dags/index.ts") }];

  expect(definitionLinesIn(file, dagFiles)).toMatchObject([{ line: 1, dags: [{ file, dagId: "a" }], tasks: [] }]);
  expect(definitionLinesIn(shared, dagFiles)).toMatchObject([
    {
      line: 2,
      tasks: [
        { file, taskId: "eu" },
        { file, taskId: "us" },
      ],
    },
  ]);
});
