import { isDeepStrictEqual } from "node:util";
import { Refusal } from "@zonda/core/refusal";
import { applyChange, type ConnectionChange, holdsSecret } from "@zonda/core/secrets/connection-change";
import { shownValue, type VariableDefinition, writtenValue } from "@zonda/core/secrets/variable";
import type { Engine } from "../engine.ts";
import { connections, type Store, variables } from "./store.ts";

const NAMES_TOLD = 10;

/** Throws. A caller who may not write secrets gives one, and it is called with the name of the first that is touched. */
export type Guard = (name: string) => never;

export interface ImportRequest {
  text: string;
  overwrite?: boolean;
}

export type Imported = Record<"added" | "replaced" | "unchanged", string[]>;

/** A description that is left out stays as it is. */
export function setVariable(engine: Engine, key: string, given: VariableDefinition, guard?: Guard): Promise<void> {
  return variables.update(engine, [key], (all) => {
    const stored = all.get(key);
    if (isSecretVariable(given, key) || (stored && isSecretVariable(stored, key))) guard?.(key);
    const description = given.description ?? stored?.description;
    return new Map([[key, { ...writtenValue(key, given.value, stored), ...(description && { description }) }]]);
  });
}

export function setConnection(engine: Engine, id: string, change: ConnectionChange, guard?: Guard): Promise<void> {
  return connections.update(engine, [id], (all) => {
    const { definition, touchesSecrets } = applyChange(id, change, all.get(id));
    if (touchesSecrets) guard?.(id);
    return new Map([[id, definition]]);
  });
}

export function deleteVariable(engine: Engine, key: string, guard?: Guard): Promise<void> {
  return variables.delete(engine, key, guard && ((stored) => isSecretVariable(stored, key) && guard(key)));
}

export function deleteConnection(engine: Engine, id: string, guard?: Guard): Promise<void> {
  return connections.delete(engine, id, guard && ((stored) => holdsSecret(stored) && guard(id)));
}

export async function importVariables(
  engine: Engine,
  { text, overwrite }: ImportRequest,
  guard?: Guard,
): Promise<Imported> {
  const { readVariablesFile } = await import("@zonda/core/secrets/files/read");
  return importAll(engine, variables, readVariablesFile(text), { overwrite, guard, isSecret: isSecretVariable });
}

export async function importConnections(
  engine: Engine,
  { text, overwrite }: ImportRequest,
  guard?: Guard,
): Promise<Imported> {
  const { readConnectionsFile } = await import("@zonda/core/secrets/files/read");
  return importAll(engine, connections, readConnectionsFile(text), { overwrite, guard, isSecret: holdsSecret });
}

async function importAll<Content>(
  engine: Engine,
  store: Store<Content>,
  given: Map<string, Content>,
  options: { overwrite?: boolean; guard?: Guard; isSecret(this: void, content: Content, name: string): boolean },
): Promise<Imported> {
  const { overwrite, guard, isSecret } = options;
  const imported: Imported = { added: [], replaced: [], unchanged: [] };
  await store.update(engine, [...given.keys()], (all) => {
    const changed = new Map<string, Content>();
    for (const [name, content] of given) {
      const stored = all.get(name);
      if (guard && (isSecret(content, name) || (stored && isSecret(stored, name)))) guard(name);
      const fate = stored ? (isDeepStrictEqual(stored, content) ? "unchanged" : "replaced") : "added";
      imported[fate].push(name);
      if (fate !== "unchanged") changed.set(name, content);
    }
    if (imported.replaced.length > 0 && !overwrite) throw conflict(imported.replaced);
    return changed;
  });
  return imported;
}

function conflict(names: string[]): Refusal {
  const told = names.slice(0, NAMES_TOLD).map((name) => `"${name}"`);
  const more = names.length > told.length ? ` and ${names.length - told.length} more` : "";
  return new Refusal(
    "CONFLICT",
    `Nothing was imported, because it would change ${told.join(", ")}${more}. To allow that, import with overwrite.`,
  );
}

function isSecretVariable(variable: VariableDefinition, key: string): boolean {
  return shownValue(key, variable) !== variable.value;
}
