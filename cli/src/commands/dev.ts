import { DagFolder, type StoredSecrets } from "@zonda/runner/loading";
import { humanLog } from "../dev/log.ts";
import type { DevOptions } from "../dev/serve.ts";
import { StateFolder } from "../dev/state-folder.ts";
import { requireDagFolder } from "../input/dag-paths.ts";
import { serverLocation } from "../settings/database.ts";
import { developmentEnv } from "../settings/dot-env.ts";
import { readSettings } from "../settings/settings.ts";
import { LogOutput } from "../terminal/log-output.ts";
import { stdout } from "../terminal/screen.ts";

export async function dev(path: string, options: DevOptions): Promise<void> {
  requireDagFolder(path, "dev");
  const env = developmentEnv();
  const settings = readSettings(env);
  using state = new StateFolder();
  await using output = new LogOutput();
  stdout.printTo(output);
  const log = humanLog(settings.logLevel);

  let lendSecrets: (secrets: StoredSecrets) => void = () => {};
  const secrets = new Promise<StoredSecrets>((resolve) => (lendSecrets = resolve));
  const folder = new DagFolder({ folder: path, env, secrets });
  try {
    // Files load in other processes, while this one imports the rest and opens the database. Faults recur in the watch.
    folder.load().catch(() => {});
    const serving = import("../dev/serve.ts");
    const { openDatabase } = await import("@zonda/prisma/database");
    await using database = await openDatabase(serverLocation(settings) ?? { folder: state.path }, {
      onError: (error) => log.warn({ err: error }, "The database had a fault."),
      onWarning: (message) => log.warn(message),
    });
    await (await serving).serve({ path, folder, lendSecrets, state, database, settings, env, log, output }, options);
  } finally {
    await folder.close();
  }
}
