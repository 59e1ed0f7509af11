import { defineConfig } from "prisma/config";

// Otherwise `prisma generate` downloads a native schema engine, which it never runs.
process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath;

export default defineConfig({ schema: "schema.prisma" });
