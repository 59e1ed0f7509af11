import { Refusal } from "@zonda/core/errors";
import { type Connection, toConnection, type VariableDefinition } from "@zonda/core/secrets";
import type { Engine } from "../engine.ts";
import { type Holder, lockIfCurrent } from "../executions/fence.ts";
import { connections, variables } from "./store.ts";

export async function readConnection(engine: Engine, id: string): Promise<Connection | undefined> {
  const definition = await connections.read(engine, id);
  return definition && toConnection(id, definition);
}

/** Behind the same fence as a result: an attempt that was given up must not undo what its successor wrote. */
export function writeVariable(
  engine: Engine,
  holder: Holder,
  key: string,
  change: (stored?: VariableDefinition) => VariableDefinition,
): Promise<void> {
  return variables.update(engine, [key], async (stored, tx) => {
    if (!(await lockIfCurrent(tx, [holder]))) {
      throw new Refusal("CONFLICT", `The Variable "${key}" was not set: this attempt has been stopped or given up.`);
    }
    return new Map([[key, change(stored.get(key))]]);
  });
}
