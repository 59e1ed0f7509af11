/** How to reach an outside system. The fields are Airflow's. */
export interface Connection {
  id: string;
  /** Such as "postgres" or "http". */
  type: string;
  host?: string;
  port?: number;
  login?: string;
  password?: string;
  /** For a database, its name. */
  schema?: string;
  extra: Record<string, unknown>;
  /** All of the above as one URI, the password included. */
  uri: string;
}
