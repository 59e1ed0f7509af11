import { mkdirSync, writeFileSync } from "node:fs";
import { mkdtemp, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { condaPrefix } from "./conda.ts";
import { findProgram, launch, type TestServer } from "./servers.ts";

/** A Trino of its own on loopback. Its catalog `hive` has transactions, and `memory` has none. It also speaks as Presto. */
export async function startTrino(): Promise<TestServer> {
  const home = join(condaPrefix("trino"), "opt", "trino-server");
  const program = findProgram("java", "openjdk-17-jre-headless");
  const folder = await mkdtemp(join(tmpdir(), "zonda-trino-"));
  function write(path: string, ...lines: string[]): void {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), lines.join("\n"));
  }
  write("etc/catalog/memory.properties", "connector.name=memory");
  const hive = (name: string): string[] => [
    "connector.name=hive",
    "hive.metastore=file",
    `hive.metastore.catalog.dir=${pathToFileURL(join(folder, name)).href}`,
  ];
  write("etc/catalog/hive.properties", ...hive("hive"));
  write("etc/catalog/guarded.properties", ...hive("guarded"), "hive.security=sql-standard");
  mkdirSync(join(folder, "plugin"));
  for (const name of ["memory", "hive"]) await symlink(join(home, "plugin", name), join(folder, "plugin", name));

  const { port, stop } = await launch({
    program,
    args(port) {
      write(
        "etc/config.properties",
        "node.environment=test",
        "node.bind-ip=127.0.0.1",
        "node.internal-address=127.0.0.1",
        `http-server.http.port=${port}`,
        "http-server.log.enabled=false",
        `discovery.uri=http://127.0.0.1:${port}`,
        "protocol.v1.alternate-header-name=Presto",
      );
      const quick = ["-Xmx2G", "-XX:TieredStopAtLevel=1", "-XX:+UseG1GC", "-Duser.timezone=America/Los_Angeles"];
      return [...quick, "-cp", join(home, "lib", "*"), "-Dconfig=etc/config.properties", "io.trino.server.TrinoServer"];
    },
    folder,
    readyLine: /SERVER STARTED/,
    stopSignal: "SIGKILL",
  });
  return { url: `trino://tester@127.0.0.1:${port}`, stop, [Symbol.asyncDispose]: stop };
}
