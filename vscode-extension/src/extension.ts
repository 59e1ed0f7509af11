import { commands, type ExtensionContext } from "vscode";
import type { Parts } from "./commands/parts.ts";
import { runCommands } from "./commands/run-commands.ts";
import { secretCommands } from "./commands/secret-commands.ts";
import { serverCommands } from "./commands/server-commands.ts";
import { debugStored, sourceCommands } from "./commands/source-commands.ts";
import { reporting } from "./dialogs.ts";
import { Owner } from "./owner.ts";
import { Panels } from "./panels/panels.ts";
import type { PlaceServices } from "./panels/place-panel.ts";
import { Announcer } from "./servers/announcer.ts";
import { Servers } from "./servers/servers.ts";
import { StatusBar } from "./servers/status.ts";
import { Diagnostics } from "./source/diagnostics.ts";
import { Lenses } from "./source/lenses.ts";
import { Outlines } from "./source/outlines.ts";
import { DeployedSources } from "./source/reveal.ts";
import { DagTree } from "./trees/dag-tree.ts";
import { SecretTrees } from "./trees/secret-trees.ts";
import { deploySaved } from "./workspace/saved-code.ts";

export function activate(context: ExtensionContext): void {
  const all = new Owner();
  context.subscriptions.push(all);

  const servers = all.own(new Servers(context));
  const outlines = all.own(new Outlines(servers));
  const sources = all.own(new DeployedSources());
  const announcer = all.own(new Announcer((server, run) => panels.showPlace(server, { view: "run", ...run })));
  const services: PlaceServices = {
    prepareRun: (server, dagId) => deploySaved(outlines, server, dagId),
    runStarted: (server, run) => announcer.expect(server, run),
    showSource: (...args) => sources.show(...args),
    debug: (...args) => debugStored(parts, ...args),
  };
  const panels: Panels = all.own(new Panels({ extension: context.extensionUri, servers, outlines, services }));
  const parts: Parts = { servers, outlines, panels, announcer, sources };

  all.own(new StatusBar(servers));
  all.own(new DagTree(servers));
  all.own(new SecretTrees(servers));
  all.own(new Lenses(servers, outlines));
  all.own(new Diagnostics(servers, outlines));
  for (const group of [serverCommands, runCommands, sourceCommands, secretCommands]) {
    for (const [name, act] of Object.entries(group(parts))) {
      all.own(commands.registerCommand(`zonda.${name}`, (argument: never) => reporting(() => act(argument))));
    }
  }
}
