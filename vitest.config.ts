import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";

const systemTests = "**/*.system.test.ts";
const mocksModules = "prisma/src/server.test.ts";
const neverTests = [...configDefaults.exclude, "dist/**", "**/fixtures/**"];

function sdkSource(file: string): string {
  return fileURLToPath(new URL(`sdk/src/${file}`, import.meta.url));
}

export default defineConfig({
  // Node 20 cannot parse `await using`, so it has to be compiled away.
  oxc: { target: "node20" },
  resolve: {
    alias: [
      // Vite would pick the ES module copy of graphql, and Node and Pothos the other.
      { find: /^graphql$/, replacement: "graphql/index.js" },
      { find: /^zonda$/, replacement: sdkSource("index.ts") },
      { find: /^zonda\/(testing|client)$/, replacement: sdkSource("$1.ts") },
      { find: /^zonda\/(\w+)$/, replacement: fileURLToPath(new URL("integrations/src/$1.ts", import.meta.url)) },
    ],
  },
  test: {
    // These only end a test that hangs. Tests start databases and processes, on machines that may be busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    // Many tests wait for other processes. One worker fewer than the cores, the default, would leave a small machine idle.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["**/*.test.ts"],
          exclude: [...neverTests, systemTests, mocksModules],
          // Files that share a process load the server's libraries once. CI has the time to keep them apart.
          isolate: Boolean(process.env.CI),
        },
      },
      { extends: true, test: { name: "node-mocked", include: [mocksModules] } },
      { extends: true, test: { name: "system", include: [systemTests], exclude: neverTests } },
    ],
  },
});
