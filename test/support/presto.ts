import { writeFileSync } from "node:fs";
import { mkdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { jarsOf, java, javaOptions, serverFolder } from "./java.ts";
import { launch, type TestServer } from "./servers.ts";

/** A Presto of its own on loopback, with the catalogs that `startTrino` has. */
export async function startPresto(): Promise<TestServer> {
  const folder = await serverFolder("presto", { "etc/catalog/memory.properties": "connector.name=memory" });
  const write = (path: string, ...lines: string[]): void => writeFileSync(join(folder, path), lines.join("\n"));
  const hive = (name: string): string[] => [
    "connector.name=hive-hadoop2",
    "hive.metastore=file",
    `hive.metastore.catalog.dir=${pathToFileURL(join(folder, name)).href}`,
  ];
  write("etc/catalog/hive.properties", ...hive("hive"));
  write("etc/catalog/guarded.properties", ...hive("guarded"), "hive.security=sql-standard");
  // Maven Central has no archive of the server, so one folder holds its jars and those of both connectors.
  await mkdir(join(folder, "plugin"));
  await symlink(jarsOf("presto"), join(folder, "plugin", "connectors"));

  const { port, stop } = await launch({
    program: java(),
    args(port) {
      write(
        "etc/config.properties",
        "node.environment=test",
        "node.bind-ip=127.0.0.1",
        "node.internal-address=127.0.0.1",
        "presto.version=0.287",
        `http-server.http.port=${port}`,
        "http-server.log.enabled=false",
        "discovery-server.enabled=true",
        `discovery.uri=http://127.0.0.1:${port}`,
        "query.max-memory-per-node=256MB",
        "query.max-total-memory-per-node=512MB",
      );
      const settings = ["-XX:+UseG1GC", "-Duser.timezone=America/Los_Angeles"];
      const main = ["-Dconfig=etc/config.properties", "com.facebook.presto.server.PrestoServer"];
      return [...javaOptions("presto"), ...settings, ...main];
    },
    folder,
    readyLine: /SERVER STARTED/,
    stopSignal: "SIGKILL",
  });
  return { url: `presto://tester@127.0.0.1:${port}`, stop, [Symbol.asyncDispose]: stop };
}
