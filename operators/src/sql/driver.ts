import type { Connection } from "@zonda/sdk";

/** What `sql` and `transfer` need of a database. Pass yours to them in `drivers`. */
export interface SqlDriver {
  /** The connection types that it serves. */
  types: readonly string[];
  /** How its SQL is read and written. */
  dialect: SqlDialect;
  /** Import the database's client in here, so that a DAG loads without it. Give up when `signal` aborts. */
  connect(connection: Connection, signal: AbortSignal, find?: FindConnection): Promise<SqlSession>;
}

/** Gives another connection, if there is one, for a driver whose own names it in an extra. */
export type FindConnection = (id: string) => Promise<Connection | undefined>;

/** One connection, which is asked for one thing at a time. Until `begin`, each statement commits itself. */
export interface SqlSession {
  /** In place of the driver's, if a setting of the server changes how it reads. */
  dialect?: SqlDialect;
  /** Starts a transaction. */
  begin(intent: {
    /** False if every statement to come looks like a query. It is a hint, for taking locks. */
    writes: boolean;
  }): Promise<void>;
  /**
   * Runs one statement, and has the server bind its values. Yields its rows no faster than they are taken, and at
   * least one batch if it has columns. If the batches are left unread, the next call is `close`.
   */
  run(text: string, values: readonly SqlParameter[]): AsyncIterable<SqlBatch>;
  /**
   * For `transfer`, in place of a plain `INSERT … VALUES (…), (…)`. `table` is quoted. `columns` are the very objects
   * that `run` gave for the table. The rows are within the dialect's `maxParameters` and `maxInsertRows`.
   */
  insert?(table: string, columns: readonly SqlColumn[], rows: SqlBatch["rows"]): Promise<void>;
  /** For `transfer`, before its first insert. `table` is quoted, and `columns` are those that it will write. */
  openTable?(table: string, columns: readonly SqlColumn[]): Promise<SqlTable>;
  /** Commits the transaction that `begin` started. */
  commit(): Promise<void>;
  /** Rolls back and disconnects. A statement that is running is stopped on the server, and its `run` ends. */
  close(): Promise<void>;
}

/** What one table needs of a `transfer` beyond plain inserts. */
export interface SqlTable {
  /** The columns that are written, in their order, if the catalog says more of their limits than a result does. */
  columns?: readonly SqlColumn[];
  /** What stands before `VALUES` in a plain insert. */
  beforeValues?: string;
  /** Throws if the server says that it changed a value. */
  afterInsert?(): Promise<void>;
  /** Runs before the commit if any row was written, to move an identity's sequence past them. */
  finish?(): Promise<void>;
}

/** A value as it is read. docs/sql.md says which type becomes what. */
export type SqlValue = string | number | bigint | boolean | Uint8Array | null;
/** A value as it is bound to a placeholder. */
export type SqlParameter = SqlValue | Date;

/** Some of the rows of one result. */
export interface SqlBatch {
  /** The same array in each batch of one result. */
  columns: readonly SqlColumn[];
  /** Each holds one value for each column, in their order. */
  rows: readonly (readonly SqlValue[])[];
}

/** All but the name is for `transfer`, which adapts a value to its column and refuses one that would be rounded. */
export interface SqlColumn {
  /** As the result names it. */
  name: string;
  /** An "instant" is a timestamp with a time zone, and a "time" has neither day nor zone. "text" is sent numbers as text. */
  kind?: "boolean" | "bytes" | "text" | "date" | "time" | "timestamp" | "instant";
  /** The most characters that it keeps, if it silently cuts off spaces beyond them. */
  length?: number;
  /** The digits that it keeps after the point, of a number or of a second. With -2 it keeps hundreds. */
  scale?: number;
  /** The significant digits that it keeps, if it silently makes a number of any text that looks like one. */
  digits?: number;
  /** Its width, if it is a binary float. */
  floatBits?: 32 | 64;
  /** For any other limit. If it would change the value, this gives what it keeps, such as "only whole days". */
  lacks?(value: string | number | bigint): string | undefined;
  /** Splits the text of an array or the like into its values, each with the limits that hold for it. */
  parts?(text: string): Iterable<[value: SqlValue, limits: SqlColumn]>;
}

/**
 * How a database's SQL is read and written. A statement's "words" are its tokens in lower case, joined by spaces, with
 * `?` for each that is quoted or a hole: `insert into t ( a ) values ( ? )`.
 */
export interface SqlDialect {
  /** What messages call the database, such as "PostgreSQL". */
  name: string;
  /** Each matches one whole token. */
  tokens: {
    /** Passed on as it is, and no place for a hole, such as `$$ … $$`. */
    verbatim?: RegExp;
    /** Ends a statement and is not sent, such as a line that holds only `GO`. */
    separator?: RegExp;
    /** A comment that runs to the end of its line. */
    lineComment: RegExp;
    /** In single quotes, with any prefix. */
    string: RegExp;
    /** A table or column name in quotes. */
    quotedName: RegExp;
    /** What the server would take for a parameter. */
    parameter: RegExp;
  };
  /** Whether a block comment may hold another. */
  nestsComments?: boolean;
  /** Whether a line such as `DELIMITER //` changes what ends a statement. */
  readsDelimiter?: boolean;
  /** What the author's text inside a string stands for. By default only `''` is an escape. Throw if unsure. */
  unescape?(text: string, prefix: string): string;
  /** One part of a name, quoted if it needs to be. */
  quoteName(part: string): string;
  /**
   * A name of letters, digits and `_`, in quotes, and in the case that the database would give it if it stood bare. By
   * default `quoteName`, which will do if that always quotes and quotes change no name's meaning.
   */
  quotePlainName?(part: string): string;
  /** Whether `"…"` may be a string, and not a name. */
  doubleQuotesStrings?: boolean;
  /** What the text of a number with a point is cast to. By default a `DECIMAL` of its size. */
  decimalType?: string;
  /** `position` counts from 1. */
  placeholder(position: number): string;
  /** Whether one placeholder may stand in several places. */
  repeatsPlaceholders?: boolean;
  /** Whether "2026-03-04 00:00:00+09:00" is read both as the right instant and as the right day. */
  readsOffsets?: boolean;
  /** Whether the offset of such a text may be passed over, with no error. */
  dropsOffsets?: boolean;
  /** Whether `[` is a wildcard of LIKE, as `%` and `_` are. */
  likeHasBrackets?: boolean;
  /** The most values that one statement may bind. */
  maxParameters: number;
  /** The most rows that one insert of `transfer` may have. */
  maxInsertRows?: number;
  /** Matches the words of a statement that can be given values. */
  takesParameters: RegExp;
  /** Matches the first words of a statement whose `BEGIN … END` may hold semicolons. */
  hasBody?: RegExp;
  /** Matches the first words of a statement that no semicolon ends, but only a separator or the end of the script. */
  runsToSeparator?: RegExp;
  /** Matches the words of a statement that begins or ends a transaction, if the usual ones are not the dialect's. */
  controlsTransaction?: RegExp;
  /** Matches the words of a statement that ends the transaction, as DDL does in some databases. */
  commitsAtOnce?: RegExp;
  /** How a hole in a literal such as `DATE '…'` is bound. */
  typedLiterals?: {
    /** Matches all the words of the type. */
    types: RegExp;
    /** The SQL that stands for the literal. `next` is the word after the string. */
    cast(placeholder: string, type: string, next: string): string;
  };
  /** What stands for `IN ()` and `NOT IN ()`. Without it, an empty list is an error. */
  emptyList?: {
    /** In place of `IN ()`. It holds for no row. */
    in: string;
    /** In place of `NOT IN ()`. It holds for every row. */
    notIn: string;
  };
}
