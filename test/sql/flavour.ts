import type { SqlDriver } from "zonda";

/** What the driver suite has to say differently to each database. */
export interface Flavour {
  /** For a database that is not built in. Its flavour is in a file of its own, and it runs the standard cases. */
  drivers?: readonly SqlDriver[];
  /** `bigint` is "bigint" by default. The decimal has 10 digits after the point, and 28 or more before it. */
  types: Record<"text" | "decimal" | "timestamp" | "float" | "bytes", string> & { bigint?: string };
  /** The widest value of `types.decimal` that its client reads, if that is not every one. */
  widestDecimal?: string;
  /** A type for short strings, if `types.text` can't be compared. */
  shortText?: string;
  /** Whether a bare name comes back in capitals. The suite then reads it in lower case. */
  foldsUp?: boolean;
  /** Whether a string must be cast before it goes into a column of another type. */
  needsCasts?: boolean;
  /** Whether a rollback undoes nothing there, as in Trino's memory catalog. */
  lacksRollback?: boolean;
  /** What `true` is read back as. */
  truth: true | 1;
  keepsNul: boolean;
  /** A query for the column `n`, from 1 to `count`. */
  series(count: number): string;
  /** A query that outlasts any test. */
  endless: string;
  /** A query for how many `endless` ones the server is running, as `n`. SQLite has no server. */
  countEndless?: string;
}
