import { symlinkSync } from "node:fs";
import type { LoadedFile } from "@zonda/core/dags";
import { expect, test } from "vitest";
import { dagUsing, installed, open, workerIn } from "../fixtures/bundles.ts";
import { Project } from "../fixtures/project.ts";
import type { DagFolder } from "./folder.ts";

const TWO_VERSIONS = {
  ...installed("new", "rates", 'import { basename } from "node:path"; export const rate = basename("/two");', {
    type: "module",
  }),
  "new/b.ts": dagUsing("b", 'import { rate } from "rates";', "rate", ["rates"]),
  ...installed(
    "old",
    "rates",
    'exports.rate = require("@acme/digits").one + require("path").sep.length; exports.home = __dirname;',
  ),
  ...installed("old", "@acme/digits", 'exports.one = "one"; exports.optional = () => require("absent");'),
  "old/a.ts": dagUsing("a", 'import { rate } from "rates";', "rate", ["rates"]),
};

test("two DAGs use two versions of one package, on a worker that has neither", async () => {
  using project = new Project(TWO_VERSIONS);
  using elsewhere = new Project();
  const files = (await open(project).load()) as LoadedFile[];
  expect(files.map(({ bundle }) => Object.keys(bundle.sources))).toEqual([["new/b.ts"], ["old/a.ts"]]);
  const run = workerIn(elsewhere, files);
  expect([await run(files[0]), await run(files[1])]).toEqual(["two", "one1"]);
});

test("the version changes with a pinned package, and not with the project's place", async () => {
  using project = new Project(TWO_VERSIONS);
  using copy = new Project(TWO_VERSIONS);
  const hashes = async (folder: DagFolder) => (await folder.load()).map(({ bundle }) => bundle.hash);
  const folder = open(project);
  const [b, a] = await hashes(folder);
  expect(await hashes(open(copy))).toEqual([b, a]);
  project.write(installed("old", "@acme/digits", 'exports.one = "uno";'));
  expect(await hashes(folder)).toEqual([b, expect.not.stringContaining(a)]);
});

test("a package is imported as Node would, and one that is not named is still the worker's", async () => {
  const imports = 'import legacy from "legacy"; import { where } from "plain";';
  const output = '[legacy.default, (await import("legacy/extra.js")).extra, where]';
  using project = new Project({
    ...installed("..", "legacy", 'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = 7;'),
    "../node_modules/legacy/extra.js": "exports.extra = 8;",
    ...installed("..", "plain", 'exports.where = "here";'),
    "loose.ts": dagUsing("loose", imports, output, []),
    "pinned.ts": dagUsing("pinned", imports, output, ["legacy"]),
  });
  using elsewhere = new Project(installed("..", "plain", 'exports.where = "there";'));
  const [loose, pinned] = (await open(project).load()) as LoadedFile[];
  expect(await workerIn(project, [loose])(loose)).toEqual([7, 8, "here"]);
  expect(await workerIn(elsewhere, [pinned])(pinned)).toEqual([7, 8, "there"]);
});

test("an error in a pinned package is blamed on the line that called it", async () => {
  using project = new Project({
    ...installed("..", "bad", 'exports.bad = () => { throw new Error("no"); };'),
    "a.ts": dagUsing("a", 'import { bad } from "bad";', "bad()", ["bad"]),
  });
  const files = (await open(project).load()) as LoadedFile[];
  expect(await workerIn(project, files)(files[0])).toMatchObject({ message: "no", source: { file: "a.ts", line: 2 } });
});

test("a name that is not imported, and a package that can't be bundled, are load errors", async () => {
  using project = new Project({
    ...installed("..", "native", 'exports.use = () => require("./addon.node");'),
    "../node_modules/native/addon.node": "\0",
    "a.ts": dagUsing("a", 'import { use } from "native";', "use()", ["nativ"]),
    "b.ts": dagUsing("b", 'import { use } from "native";', "use()", ["native"]),
  });
  expect((await open(project).load()).map(({ failure }) => failure)).toMatchObject([
    { message: expect.stringContaining('Did you mean "native"?'), source: { file: "a.ts", line: 2 } },
    { message: expect.stringMatching(/addon\.node.*install it on the workers/), source: { file: "b.ts", line: 2 } },
  ]);
});

test("a package that is TypeScript is stored like the user's own code, with what it imports if it is named", async () => {
  const imports = 'import { answer } from "shared";';
  using project = new Project({
    "../shared/package.json": '{ "name": "shared", "type": "module", "exports": { "import": "./index.ts" } }',
    "../shared/index.ts": 'import { six } from "six"; export const answer: number = six * 7;',
    ...installed("..", "six", "exports.six = 6;"),
    "loose.ts": dagUsing("loose", imports, "answer", []),
    "pinned.ts": dagUsing("pinned", imports, "answer", ["shared"]),
  });
  symlinkSync("../shared", project.path("../node_modules/shared"));
  using elsewhere = new Project(installed("..", "six", "exports.six = 1;"));
  const files = (await open(project).load()) as LoadedFile[];
  const run = workerIn(elsewhere, files);
  expect([await run(files[0]), await run(files[1])]).toEqual([7, 42]);
});
