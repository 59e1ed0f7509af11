import { join } from "node:path";
import { migrationsFolder, templateFile } from "../../prisma/src/package-files.ts";
import { whenChanged } from "../changes.mjs";
import { filesUnder, writeDist } from "./dist.ts";
import { runTool } from "./tool.ts";

function manifestOf(name: string): string {
  return join("node_modules", name, "package.json");
}

export async function generatePrismaClient(): Promise<void> {
  const config = "prisma/prisma.config.ts";
  const inputs = ["prisma/schema.prisma", config, manifestOf("prisma"), manifestOf("@pothos/plugin-prisma")];
  const outputs = ["prisma/src/generated/client/client.ts", "prisma/src/generated/pothos.ts"];
  await whenChanged({ name: "prisma-client", inputs, outputs }, () =>
    runTool("prisma/build/index.js", ["generate", "--config", config]),
  );
}

/** Returns the template's path. */
export async function buildDatabaseTemplate(): Promise<string> {
  const code = ["prisma/tools/template.ts", "prisma/src/migrating/history.ts", "prisma/src/embedded/housekeeping.ts"];
  const inputs = [
    ...code,
    ...["@electric-sql/pglite", "bullmq"].map(manifestOf),
    ...(await filesUnder(migrationsFolder)),
  ];
  await whenChanged({ name: "pglite-template", inputs, outputs: [templateFile] }, async () => {
    const { createTemplate } = await import("../../prisma/tools/template.ts");
    await writeDist([{ path: templateFile, contents: await createTemplate() }]);
  });
  return templateFile;
}
