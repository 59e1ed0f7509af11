import { existsSync } from "node:fs";
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";

type Name = "h2" | "hdfs" | "hive" | "presto";

const home = (): string => join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "zonda");

/** The folder of the jars that install-java.sh has fetched for `java/<name>.txt`. */
export function jarsOf(name: Name): string {
  if (existsSync(join(home(), name, "installed"))) return join(home(), name, "lib");
  throw new Error(`This test needs ${name}. Install it with: test/support/install-java.sh ${name}`);
}

/** The Java that install-java.sh has fetched for them all. */
export function javaHome(): string {
  return join(home(), "java8");
}

export function java(): string {
  return join(javaHome(), "bin", "java");
}

/** For a small JVM that starts quickly, and finds its settings in the folder that it runs in. */
export function javaOptions(name: Name): string[] {
  return ["-Xmx1G", "-XX:TieredStopAtLevel=1", "-cp", `.:${join(jarsOf(name), "*")}`];
}

/** A new folder for a server, with these files in it. */
export async function serverFolder(name: string, files: Record<string, string> = {}): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), `zonda-${name}-`));
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}
