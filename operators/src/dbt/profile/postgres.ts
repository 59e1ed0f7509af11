import { resolve } from "node:path";
import { rootCertificates } from "node:tls";
import type { Connection } from "@zonda/sdk";
import { passwordOf } from "../../aws/iam-password.ts";
import { isLocalHost } from "../../connections/local-host.ts";
import { extrasOf, type PostgresExtras } from "../../postgres/extras.ts";
import { writeTemporaryFile } from "../../process/temporary-files.ts";
import type { Means, Target } from "./types.ts";

const MODES = Object.fromEntries(
  ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"].map((mode) => [mode, mode]),
);
/** dbt-postgres has no field for these, and libpq reads them from the environment. */
const VARIABLES = [
  ["options", "PGOPTIONS"],
  ["sslcrl", "PGSSLCRL"],
  ["sslnegotiation", "PGSSLNEGOTIATION"],
  ["ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"],
  ["channel_binding", "PGCHANNELBINDING"],
  ["target_session_attrs", "PGTARGETSESSIONATTRS"],
] as const;

export async function postgresTarget(connection: Connection, { find, secret, folder }: Means): Promise<Target> {
  const extras = extrasOf(connection);
  const { login, port = 5432 } = connection;
  const host = extras.text("host") ?? connection.host ?? process.env["PGHOST"] ?? "localhost";
  if (!login) throw extras.refusal("needs a login for dbt.");
  if (extras.text("sslpassword")) throw extras.refusal('has the extra "sslpassword", which dbt does not take.');
  const password = await (await passwordOf({ ...connection, host, port }, extras, find))();
  const env = VARIABLES.flatMap(([extra, name]) => {
    const value = extra === "sslcrl" ? pathOf(extras.text(extra)) : extras.text(extra);
    return value === undefined ? [] : [[name, value] as const];
  });
  return {
    env: Object.fromEntries(env),
    fields: {
      type: "postgres",
      host,
      port,
      user: login,
      password: extras.flag("iam") ? await secret(password) : (password ?? ""),
      database: connection.schema ?? extras.text("dbname") ?? login,
      schema: "public",
      application_name: extras.text("application_name"),
      connect_timeout: Math.ceil(extras.milliseconds("connect_timeout") / 1000),
      ...(await tlsOf(extras, host, folder)),
    },
  };
}

/** As for `sql`, a remote server is verified by default, and by its name too unless an authority is named. */
async function tlsOf(extras: PostgresExtras, host: string, folder: string): Promise<Record<string, unknown>> {
  const chosen = extras.choice("sslmode", MODES) ?? (extras.flag("ssl") ? "verify-full" : undefined);
  const mode = chosen ?? (isLocalHost(host) ? "prefer" : "verify-ca");
  const authority = extras.text("sslrootcert");
  const client = { sslcert: pathOf(extras.text("sslcert")), sslkey: pathOf(extras.text("sslkey")) };
  const usesPublicRoots =
    authority === undefined ? mode.startsWith("verify") : authority === "system" && mode !== "disable";
  if (!usesPublicRoots) return { ...client, sslmode: mode, sslrootcert: pathOf(authority) };
  // The libpq in psycopg2's wheels does not know where the system keeps its authorities.
  const sslrootcert = await writeTemporaryFile(folder, "authorities.pem", rootCertificates.join("\n"));
  return { ...client, sslmode: "verify-full", sslrootcert };
}

/** dbt has another working folder than the worker. */
export function pathOf(path: string | undefined): string | undefined {
  return path && resolve(path);
}
