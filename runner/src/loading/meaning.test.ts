// Code means in a bundle what it means to Node and to tsc. Each case runs on a worker that has none of its sources.
import type { LoadedFile } from "@zonda/core/dags";
import { expect, test } from "vitest";
import { dagUsing, installed, open, workerIn } from "../fixtures/bundles.ts";
import joined from "../fixtures/joined-bundle.json" with { type: "json" };
import { Project } from "../fixtures/project.ts";

const PACKAGES = {
  ...installed("..", "plain", 'exports.where = "root"; exports.Client = class Client {};'),
  ...installed("..", "reads-order", 'globalThis.order.push("package");'),
  ...installed("..", "counter", "export let count = 0; export const add = () => count++;", { type: "module" }),
  ...installed("case/sub", "plain", 'exports.where = "sub";'),
};
const ELSEWHERE = 'import { runInNewContext } from "node:vm"; const elsewhere = (f) => runInNewContext(`(${f})()`);';
const TURNS = `export async function turns() {
  const seen = [];
  for (const turn of [0, 1, 2]) {
    try {
      { using a = null; if (turn === 0) throw "sync"; }
      { await using b = null; if (turn === 1) throw "async"; }
      seen.push(turn);
    } catch (error) { seen.push(error); }
  }
  return seen;
}`;

/** The first file of each exports `result`. */
const CASES: [string, Record<string, string>, unknown][] = [
  [
    "a function's text runs in another context",
    {
      "a.ts": `${ELSEWHERE} const double = 0;
        export const result = elsewhere(() => { const double = (n: number) => n * 2; class A {} return [double(21), A.name].join(); });`,
    },
    "42,A",
  ],
  [
    "names are kept, where they clash or shadow too",
    {
      "a.ts": `import other, { Job as Other } from "./b"; const db = 1; class Job { static self = Job; }
        const make = () => { function Job(db: number) {} return Job; };
        export const result = [Job.name, Other.name, other.name, String(make()).split(")")[0], eval("db")];`,
      "b.ts": "const db = 2; export class Job {} export default function () { return db; }",
    },
    ["Job", "Job", "default", "function Job(db", 1],
  ],
  [
    "files and packages run in the order in which they are imported",
    {
      "a.ts":
        'import "./first.js"; import "reads-order"; import "./c.cjs"; import "./last"; export const result = order;',
      "first.js": 'globalThis.order = ["first"];',
      "c.cjs": 'order.push("commonjs");',
      "last.ts": 'await null; order.push("last");',
    },
    ["first", "package", "commonjs", "last"],
  ],
  [
    "a cycle has hoisted functions, live bindings, and constants that can't be read early",
    {
      "a.ts":
        'import { early, n, add } from "./b"; export const late = 1; export function f() { return 2; } add(); export const result = [...early, n];',
      "b.ts": `import { late, f } from "./a"; export let n = 0; export const add = () => n++;
        export const early = [f()]; try { early.push(late); } catch (error) { early.push(error.name); }`,
    },
    [2, "ReferenceError", 1],
  ],
  [
    "CommonJS is sloppy, knows its parent, and requires ES modules when it asks",
    {
      "a.ts": 'import c, { name } from "./c.cjs"; export const result = [name, c.seen, c.later()];',
      "c.cjs": `exports.name = "c"; exports.seen = [(function () { return this === globalThis; })(), require("./d").hasParent];
        exports.later = () => [globalThis.ranE, require("./e.ts").default, globalThis.ranE];\nreturn;`,
      "d.js": "exports.hasParent = Boolean(module.parent);",
      "e.ts": 'import { where } from "plain"; globalThis.ranE = true; export default where;',
    },
    ["c", [true, true], [undefined, "root", true]],
  ],
  [
    "a module requires one that imports it",
    {
      "a.ts": 'export const one = 1; export const result = require("./b").two;',
      "b.ts": 'import { one } from "./a"; export const two = one + 1;',
    },
    2,
  ],
  [
    "TypeScript's own CommonJS forms work",
    {
      "a.ts": 'import b from "./b.cts"; import c from "./c"; import d from "./d.cjs"; export const result = [b, c, d];',
      "b.cts": 'import { sep } from "node:path"; import plain = require("plain"); export = [sep.length, plain.where];',
      "c.ts": 'import type { Dag } from "zonda"; module.exports = 3 as number;',
      "d.cjs": 'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = 4;',
    },
    [[1, "root"], 3, 4],
  ],
  [
    "packages are found from the file that asks, however it asks",
    {
      "sub/a.ts": `import { createRequire } from "node:module"; const name = ["pl", "ain"].join("");
        const found = [require.resolve("plain"), require.resolve(name), import.meta.resolve(name)];
        export const result = [require(name).where, (await import(name)).where, createRequire(import.meta.url)(name).where,
          ...found.map((path) => /(sub)\\/node_modules/.exec(path)?.[1])];`,
    },
    Array(6).fill("sub"),
  ],
  [
    "a computed path leads to the one copy of a file",
    {
      "a.ts": `import * as x from "./jobs/x.ts"; const [name, other, path] = ["x", "y", "./jobs/x.ts"];
        const all = await Promise.all([import(\`./jobs/\${name}.ts\`), import(path), import(import.meta.resolve(path))]);
        export const result = [...all.map((each) => each === x), require(\`./jobs/\${other}.ts\`).y, require(require.resolve(path)).x];`,
      "jobs/x.ts": "export const x = 1;",
      "jobs/y.ts": "export const y = 2;",
    },
    [true, true, true, 2, 1],
  ],
  [
    "a missing module has Node's code, and a file may declare require itself",
    {
      "a.mjs": `import { code } from "./b.cjs"; const require = 1, __dirname = 2;
        export const result = [code, await import("absent").catch((error) => error.code), require, __dirname, typeof __filename];`,
      "b.cjs": 'try { require("absent"); } catch (error) { exports.code = error.code; }',
    },
    ["MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND", 1, 2, "string"],
  ],
  [
    "JSON and text are imported",
    {
      "a.ts": `import all, { n } from "./n.json"; import list from "./list.json" with { type: "json" }; import text from "./t.txt";
        export const result = [all, n, list, text, require("./n.json") === all];`,
      "n.json": '\uFEFF{ "n": 1 }',
      "list.json": "[2]",
      "t.txt": "é",
    },
    [{ n: 1 }, 1, [2], "é", true],
  ],
  [
    "a type may be exported again without the word type",
    {
      "a.ts":
        'import { b, Options } from "./index"; import * as c from "./c"; const o: Options = b; export const result = [o, Object.keys(c)];',
      "index.ts": 'export { b, Options } from "./b"; import { Other } from "./open"; export { Other };',
      "b.ts": "export type Options = number; export const b = 1;",
      "c.ts": "export type Options = string; export const c = 1;",
      "open.ts": 'export * from "plain"; export interface Other {}',
    },
    [1, ["c"]],
  ],
  [
    "decorator metadata is emitted, for imported classes and types too",
    {
      "a.ts": `import { Client, ClientOptions } from "plain"; import { Shape, Store } from "./store"; const types = [];
        Reflect.metadata = (key, value) => () => void (key === "design:returntype" || types.push([value].flat().map((t) => t.name)));
        const mark = () => {};
        @mark class Order { @mark name!: string; constructor(@mark a: Client, b: ClientOptions, c: Store, d: Shape) {} }
        delete Reflect.metadata; export const result = [Order.name, ...types];`,
      "store.ts": "export class Store {} export interface Shape {}",
      "tsconfig.json": '{ "extends": "./base.json" }',
      "base.json": '{ "compilerOptions": { "experimentalDecorators": true, "emitDecoratorMetadata": true } }',
    },
    ["Order", ["String"], ["Client", "Object", "Store", "Object"]],
  ],
  [
    "standard decorators, namespaces and using work, and keep names",
    {
      "a.ts": `${ELSEWHERE} import { closed } from "./b"; const names = []; const note = (_, { name }) => void names.push(name);
        @note class A { @note accessor x = 1; static self = A; } namespace N { export let n = 1; export const add = () => n++; }
        N.add();
        export const result = [names, A.name, N.n, closed, elsewhere(() => { const note = () => {}; return note.name; })];`,
      "b.js": "export let closed = false; { using it = { [Symbol.dispose]() { closed = true; } }; }",
    },
    [["x", "A"], "A", 2, true, "note"],
  ],
  [
    "a block with using that throws in one turn of a loop does not throw in the next",
    {
      "a.ts": `import { turns as plain } from "./b"; import { turns as withNamespace } from "./c";
        export const result = [await plain(), await withNamespace()];`,
      "b.ts": TURNS,
      "c.ts": `namespace N { export let n = 1; } ${TURNS}`,
    },
    Array(2).fill(["sync", "async", 2]),
  ],
  [
    "class fields and unused imports follow tsconfig.json",
    {
      "a.ts":
        'import { keys } from "./old/b"; class A { x?: number; } export const result = [Object.keys(new A()), keys, globalThis.ranC];',
      "old/b.ts": 'import { c } from "./c"; class B { x?: number; } export const keys = Object.keys(new B());',
      "old/c.ts": "globalThis.ranC = true; export const c = 1;",
      "old/tsconfig.json": '{ "compilerOptions": { "target": "ES2020", "verbatimModuleSyntax": true } }',
    },
    [["x"], [], true],
  ],
  [
    "JSX, paths and a base that is not installed follow tsconfig.json",
    {
      "a.tsx":
        'import { h } from "@lib/h"; import { b } from "./automatic/b"; export const result = [<p id="1" />, b];',
      "lib/h.ts": "export const h = (tag, { id }) => tag + id;",
      "automatic/b.tsx": "export const b = <i />;",
      "automatic/tsconfig.json": JSON.stringify({
        compilerOptions: { jsx: "react-jsx", jsxImportSource: "views", paths: { "views/*": ["./*"] } },
      }),
      "automatic/jsx-runtime.ts": "export const jsx = (tag) => tag;",
      "tsconfig.json":
        '{ "extends": "absent/tsconfig.json", "compilerOptions": { "jsxFactory": "h", "paths": { "@lib/*": ["./lib/*"] } } }',
    },
    ["p1", "i"],
  ],
  [
    "an alias in package.json may stand for a package",
    { "a.ts": 'export { where as result } from "#db";', "package.json": '{ "imports": { "#db": "plain" } }' },
    "root",
  ],
  [
    "a package's variable is read as it is now",
    {
      "a.ts": 'const counter = await import("counter"); counter.add(); export const result = counter.count;',
    },
    1,
  ],
];

test.each(CASES)("%s", async (_, files, expected) => {
  const inCase = Object.entries(files).map(([path, text]) => [`case/${path}`, text]);
  const dag = dagUsing("d", `import { result } from "./${inCase[0][0]}";`, "result", []);
  using project = new Project({ ...PACKAGES, ...Object.fromEntries(inCase), "dag.ts": dag });
  using elsewhere = new Project(PACKAGES);
  const file = await open(project).loadFile("dag.ts");
  expect(file.failure).toBeUndefined();
  expect(await workerIn(elsewhere, [file])(file)).toEqual(expected);
});

test("a file that a computed path could name joins the bundle when it appears", async () => {
  const top = "const load = (name) => import(`../jobs/${name}.ts`);";
  using project = new Project({ "sub/a.ts": dagUsing("a", top, "1", []), "jobs/x.ts": "" });
  const folder = open(project);
  await folder.load();
  project.write({ "jobs/y.ts": "" });
  expect(Object.keys((await folder.load()).at(-1).bundle.sources)).toEqual(["jobs/x.ts", "jobs/y.ts", "sub/a.ts"]);
});

test("a bundle that Zonda 0.1.0 stored still runs, and its failures have their lines", async () => {
  using project = new Project(PACKAGES);
  const [a, b] = ["a", "b"].map((dagId) => ({ bundle: joined, manifests: [{ dagId }] }) as LoadedFile);
  const run = workerIn(project, [a]);
  expect(await run(a)).toEqual(["root", "root", "root", "sub", "describe.ts"]);
  expect(await run(b)).toMatchObject({ name: "SyntaxError", source: { file: "a.ts", line: 6, column: 51 } });
});
