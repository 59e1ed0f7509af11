import { Refusal, storableText } from "@zonda/core/errors";
import { type Connection, toConnection, type VariableDefinition } from "@zonda/core/secrets";
import type { Engine } from "../engine.ts";
import { type Holder, lockIfCurrent } from "../executions/fence.ts";
import { withSealing } from "./keys-in-use.ts";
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

/** Behind that fence too. It is no error if there is none. */
export async function deleteVariable(engine: Engine, holder: Holder, key: string): Promise<void> {
  await withSealing(engine, async ({ tx }) => {
    if (!(await lockIfCurrent(tx, [holder]))) {
      throw new Refusal(
        "CONFLICT",
        `The Variable "${key}" was not deleted: this attempt has been stopped or given up.`,
      );
    }
    await tx.variable.deleteMany({ where: { id: storableText(key) } });
  });
  engine.bus.announce(variables.topic);
}

export async function listVariableKeys({ prisma }: Engine): Promise<string[]> {
  const rows = await prisma.variable.findMany({ select: { id: true }, orderBy: { id: "asc" } });
  return rows.map(({ id }) => id);
}
