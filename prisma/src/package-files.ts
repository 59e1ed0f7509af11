import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Found by name, because this module runs both from its source and from a chunk in dist/.
const packageRoot = dirname(createRequire(import.meta.url).resolve("zonda/package.json"));

export const migrationsFolder = join(packageRoot, "prisma", "migrations");
export const templateFile = join(packageRoot, "dist", "pglite-template.tar.gz");
