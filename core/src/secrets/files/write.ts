import type { ConnectionDefinition } from "../definition.ts";
import type { VariableDefinition } from "../variable.ts";

/** In Airflow's format, but with every value as a string, so that it is read back exactly. */
export function writeVariablesFile(variables: ReadonlyMap<string, VariableDefinition>): string {
  return writeFile(variables, ({ value, description = "", secrets }) =>
    description || secrets ? { value, description, secrets } : value,
  );
}

export function writeConnectionsFile(connections: ReadonlyMap<string, ConnectionDefinition>): string {
  return writeFile(connections, ({ type, ...fields }) => ({ conn_type: type, ...fields }));
}

function writeFile<T>(all: ReadonlyMap<string, T>, write: (each: T) => unknown): string {
  const entries = Array.from(all, ([name, each]) => [name, write(each)]);
  return `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`;
}
