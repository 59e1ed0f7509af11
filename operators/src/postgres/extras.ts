import type { Connection } from "@zonda/sdk";
import { IAM_EXTRAS } from "../aws/iam-password.ts";
import { type ConnectionExtras, connectionExtras } from "../connections/extras.ts";

const TLS = ["sslmode", "ssl", "sslrootcert", "sslcert", "sslkey", "sslpassword", "sslcrl", "sslnegotiation"] as const;
const SECURITY = ["ssl_min_protocol_version", "channel_binding", "gssencmode"] as const;
const SESSION = ["options", "application_name", "connect_timeout", "target_session_attrs"] as const;
const NO_REDSHIFT = 'With "iam", Zonda signs in to RDS and Aurora alone. Give Redshift a login and a password.';
const NO_KERBEROS = "Zonda does not sign in with Kerberos.";
const EXTRAS = {
  read: [...TLS, ...SECURITY, ...SESSION, ...IAM_EXTRAS, "host", "dbname", "redshift", "redshift-serverless"],
  harmless: [
    "cursor",
    "client_encoding",
    "sqlalchemy_scheme",
    "sqlalchemy_query",
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "tcp_user_timeout",
    "fallback_application_name",
    "sslcompression",
    "cluster-identifier",
    "workgroup-name",
  ],
  advice: {
    azure_conn_id: "Zonda does not sign in with Entra ID. Give the connection a password.",
    krbsrvname: NO_KERBEROS,
    gsslib: NO_KERBEROS,
    require_auth: 'To allow nothing but SCRAM, set "channel_binding" to require.',
    hostaddr: "Give the address as the host.",
    service: "Zonda reads no service file. Put its settings in the connection.",
    passfile: "Put the password in the connection.",
  },
} as const;

export type PostgresExtras = ConnectionExtras<(typeof EXTRAS.read)[number]>;

/** Airflow keeps a few for itself, and passes the rest to libpq. */
export function extrasOf(connection: Connection): PostgresExtras {
  const extras = connectionExtras(connection, EXTRAS);
  const redshift = (["redshift", "redshift-serverless"] as const).find((name) => extras.flag(name));
  if (redshift && extras.flag("iam")) throw extras.refusal(`has the extra "${redshift}". ${NO_REDSHIFT}`);
  if (extras.choice("gssencmode", { disable: false, prefer: false, require: true })) {
    throw extras.refusal(`has a "gssencmode" of require. ${NO_KERBEROS}`);
  }
  const dbname = extras.text("dbname");
  if (dbname && connection.schema && dbname !== connection.schema) {
    throw extras.refusal('names one database in its schema and another in the extra "dbname". Remove one.');
  }
  return extras;
}
