import { ThemeIcon, type TreeDataProvider, window } from "vscode";
import { openCommand } from "../open-command.ts";
import { Owner } from "../owner.ts";
import type { Servers } from "../servers/servers.ts";
import type { ConnectionNode, VariableNode } from "./nodes.ts";

/** The lists of Variables and Connections. They hold no value and no password. */
export class SecretTrees extends Owner {
  constructor(servers: Servers) {
    super();
    const variables: TreeDataProvider<VariableNode> = {
      onDidChangeTreeData: servers.onChange,
      getChildren() {
        const live = servers.session?.live;
        return live?.variables.map((variable) => ({ live, variable }));
      },
      getTreeItem: ({ variable: { key, description, secret } }) => ({
        id: key,
        label: key,
        description: description ?? undefined,
        iconPath: new ThemeIcon(secret ? "lock" : "symbol-variable"),
        contextValue: "variable",
        command: openCommand({ view: "variables" }),
      }),
    };
    const connections: TreeDataProvider<ConnectionNode> = {
      onDidChangeTreeData: servers.onChange,
      getChildren() {
        const live = servers.session?.live;
        return live?.connections.map((connection) => ({ live, connection }));
      },
      getTreeItem: ({ connection: { id, type, host, description } }) => ({
        id,
        label: id,
        description: host ? `${type}, ${host}` : type,
        tooltip: description ?? undefined,
        iconPath: new ThemeIcon("plug"),
        contextValue: "connection",
        command: openCommand({ view: "connections" }),
      }),
    };
    this.own(window.registerTreeDataProvider("zonda.variables", variables));
    this.own(window.registerTreeDataProvider("zonda.connections", connections));
  }
}
