import { looksSecret } from "@zonda/core/masking/sensitive";
import { ask, confirm, notify, waitFor } from "../dialogs.ts";
import type { Live } from "../servers/live.ts";
import type { ConnectionNode, VariableNode } from "../trees/nodes.ts";
import { type Commands, type Parts, requireLive } from "./parts.ts";

export function secretCommands({ servers, panels }: Parts): Commands {
  return {
    async addVariable() {
      const live = requireLive(servers);
      const key = await askName(
        "The Variable's key",
        live.variables.map((each) => each.key),
      );
      await setVariable(live, key, { password: looksSecret(key) });
    },
    async editVariable({ live, variable: { key } }: VariableNode) {
      const { variable } = await live.server.api.query({ variable: { __args: { key }, value: true } });
      // An input box would drop the line breaks.
      if (/[\r\n]/.test(variable.value)) return panels.showPlace(live.server, { view: "variables" });
      return setVariable(live, key, { value: variable.value, password: looksSecret(key) });
    },
    async deleteVariable({ live: { server }, variable: { key } }: VariableNode) {
      await confirm(`Delete the Variable ${key} on ${server.name}?`, "This cannot be undone.", "Delete");
      await server.api.mutate({ deleteVariable: { __args: { key } } });
    },
    async addConnection() {
      const { server, connections } = requireLive(servers);
      const id = await askName(
        "The connection's id",
        connections.map((each) => each.id),
      );
      const placeHolder = "postgres://user:password@host:5432/database";
      const uri = await ask({ prompt: `The URI or JSON of ${id}`, placeHolder, password: true });
      await server.api.mutate({ setConnection: { __args: { id, uri }, id: true } });
    },
    async testConnection({ live: { server }, connection: { id } }: ConnectionNode) {
      const { testConnection: test } = await waitFor(`Testing ${id}`, ({ signal }) =>
        server.api.mutate({ testConnection: { __args: { id }, ok: true, message: true } }, { signal }),
      );
      void notify(test.ok ? "info" : "error", `${id}: ${test.message}`);
    },
    async deleteConnection({ live: { server }, connection: { id } }: ConnectionNode) {
      await confirm(`Delete the connection ${id} on ${server.name}?`, "This cannot be undone.", "Delete");
      await server.api.mutate({ deleteConnection: { __args: { id } } });
    },
  };
}

function askName(prompt: string, taken: string[]): Promise<string> {
  const check = (name: string): void => {
    if (name === "") throw new Error("It needs a name.");
    if (taken.includes(name)) throw new Error("There is already one of that name.");
  };
  return ask({ prompt, check });
}

async function setVariable({ server }: Live, key: string, box: { value?: string; password: boolean }): Promise<void> {
  const value = await ask({ prompt: `The value of ${key} on ${server.name}`, ...box });
  await server.api.mutate({ setVariable: { __args: { key, value }, key: true } });
}
