import type { Panels } from "../panels/panels.ts";
import type { Announcer } from "../servers/announcer.ts";
import type { Live } from "../servers/live.ts";
import type { Servers } from "../servers/servers.ts";
import type { Outlines } from "../source/outlines.ts";
import type { DeployedSources } from "../source/reveal.ts";

/** What commands work with. */
export interface Parts {
  servers: Servers;
  outlines: Outlines;
  panels: Panels;
  announcer: Announcer;
  sources: DeployedSources;
}

/** By their names after `zonda.`. Each takes what its lens or its row of a tree gives it. */
export type Commands = Record<string, (argument: never) => unknown>;

export function requireLive({ session }: Servers): Live {
  if (session?.live) return session.live;
  throw new Error(session?.trouble ?? "No Zonda server is in use. Start zonda dev, or add a server.");
}
