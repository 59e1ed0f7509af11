import { type Connection, parseConnection } from "./connection.ts";

type Environment = Readonly<Record<string, string | undefined>>;

/** The name under which the environment defines a Variable or a connection, if it does. */
export function environmentName(env: Environment, kind: "VAR" | "CONN", key: string): string | undefined {
  const names = ["ZONDA", "AIRFLOW"].map((prefix) => `${prefix}_${kind}_${key.toUpperCase()}`);
  // A Variable may be empty, and a connection cannot.
  return names.find((name) => (kind === "VAR" ? env[name] !== undefined : env[name]?.trim()));
}

export function variableIn(env: Environment, key: string): string | undefined {
  const name = environmentName(env, "VAR", key);
  return name && env[name];
}

export function connectionIn(env: Environment, id: string): Connection | undefined {
  const name = environmentName(env, "CONN", id);
  return name === undefined ? undefined : parseConnection(id, env[name] ?? "");
}
