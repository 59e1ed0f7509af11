import { parseArgs } from "node:util";
import { generateClient } from "../client/tools/generate-client.ts";
import { bundle } from "./build/bundle.ts";
import { buildDatabaseTemplate, generatePrismaClient } from "./build/database.ts";
import { declarations } from "./build/declarations.ts";
import { pruneDist, writeDist } from "./build/dist.ts";
import { buildWebPage } from "./build/web.ts";

const { values } = parseArgs({ options: { prune: { type: "boolean" } } });

await Promise.all([generatePrismaClient(), generateClient()]);
const [scripts, types, template] = await Promise.all([bundle(), declarations(), buildDatabaseTemplate()]);
const files = [...types, ...scripts];
await writeDist(files);
// Last, so that a fault in a view leaves the command built.
const page = await buildWebPage();
if (values.prune) await pruneDist([...files.map((file) => file.path), template, ...page]);
