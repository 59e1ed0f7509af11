import type { Panels } from "../panels/panels.ts";
import type { LiveData } from "../servers/live-data.ts";
import type { RunEndNotifier } from "../servers/run-end-notifier.ts";
import type { Servers } from "../servers/servers.ts";
import type { DagFiles } from "../source/dag-files.ts";
import type { DeployedSources } from "../source/reveal.ts";

/** What commands work with. */
export interface CommandContext {
  servers: Servers;
  dagFiles: DagFiles;
  panels: Panels;
  notifier: RunEndNotifier;
  sources: DeployedSources;
}

/** By their names after `zonda.`. Each takes what its lens or its row of a tree gives it. */
export type Commands = Record<string, (argument: never) => unknown>;

export function requireLive({ session }: Servers): LiveData {
  if (session?.live) return session.live;
  throw new Error(session?.outage ?? "No Zonda server is in use. Start zonda dev, or add a server.");
}
