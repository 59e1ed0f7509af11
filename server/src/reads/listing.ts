import { storableText } from "@zonda/core/errors/failure";
import { Refusal } from "@zonda/core/errors/refusal";
import { Prisma, type PrismaClient } from "@zonda/prisma/database";
import { apiError } from "../errors.ts";
import { API_LIMITS, DEFAULT_PAGE_SIZE } from "../limits.ts";
import { type Check, isInstant, isInt, isText, isUuid, readCursor, writeCursor } from "./cursor.ts";
import { batched, byKey, type Numbered, type Reader } from "./reader.ts";

const { sql, raw, join, empty } = Prisma;

const CHECKS: Record<ColumnType, Check<unknown>> = { int: isInt, text: isText, uuid: isUuid, timestamptz: isInstant };
type ColumnType = "int" | "text" | "uuid" | "timestamptz";
type Column<Row> = [name: keyof Row & string, type: ColumnType];

export interface ListingSpec<Row> {
  /** Or a query. */
  table: Prisma.ModelName | Prisma.Sql;
  /** Default all. */
  columns?: Prisma.Sql;
  /** Together they tell any two rows of a list apart. */
  order: Column<Row>[];
  descending?: boolean;
  /** The column that names the object whose field the list is. */
  owner?: Column<Row>;
}

export interface PageArguments {
  first?: number | null;
  after?: string | null;
  last?: number | null;
  before?: string | null;
}

export interface Page<Row> {
  edges: { cursor: string; node: Row }[];
  pageInfo: { hasNextPage: boolean; hasPreviousPage: boolean; startCursor?: string; endCursor?: string };
  count(this: void): Promise<number>;
}

export function pageSize({ first, last }: PageArguments): number {
  if (first != null && last != null) throw new Refusal("INVALID", "Give `first` or `last`, not both.");
  const size = first ?? last ?? DEFAULT_PAGE_SIZE;
  if (size < 0) throw new Refusal("INVALID", `A page can't have ${size} items.`);
  if (size <= API_LIMITS.pageSize) return size;
  throw apiError("TOO_LARGE", `A page of ${size} is over the limit of ${API_LIMITS.pageSize}. Ask page by page.`);
}

/** The conditions that are not null or false, all at once. */
export function allOf(...conditions: (Prisma.Sql | false | null | undefined)[]): Prisma.Sql {
  return join([sql`true`, ...conditions.flatMap((condition) => condition || [])], " AND ");
}

/** Whether `text` has what someone searches for, in any case. */
export function holds(text: Prisma.Sql, search: string): Prisma.Sql {
  return sql`strpos(lower(${text}), lower(${storableText(search)})) > 0`;
}

/** Of a table's columns, all but its params, which may be large. */
export function columnsButParams(columns: Record<string, string>): Prisma.Sql {
  return join(Object.keys(columns).flatMap((name) => (name === "params" ? [] : raw(`"${name}"`))));
}

/**
 * A LIMIT that the planner can't see, so that it favours an index in the right order. Until a table that has just grown
 * is analysed, it would expect fewer rows than the limit, and read and sort them all for every page.
 */
export function firstRows(count: number): Prisma.Sql {
  return sql`LIMIT (SELECT ${count}::int)`;
}

/**
 * Keyset pages of one table. The pages of many owners are one lateral join, which reads no more than it gives;
 * Prisma's nested `take` would read every row of each and drop the rest.
 */
export class Listing<Row> {
  readonly #spec: ListingSpec<Row>;
  readonly #rows = batched<Question, (Row & Numbered)[]>(({ prisma }, questions) => this.#answer(prisma, questions));
  readonly #counts = batched<Question, (Numbered & { count: number })[]>(({ prisma }, all) =>
    this.#answer(prisma, all),
  );

  constructor(spec: ListingSpec<Row>) {
    this.#spec = spec;
  }

  async page(reader: Reader, args: PageArguments, where: Prisma.Sql, owner?: string): Promise<Page<Row>> {
    const { table, columns = sql`*`, order, descending = false, owner: ownedBy } = this.#spec;
    const [size, backward] = [pageSize(args), args.last != null];
    const owned = ownedBy && owner !== undefined && raw(`"${ownedBy[0]}" = owner.name::${ownedBy[1]}`);
    const source = typeof table === "string" ? raw(`"${table}"`) : sql`(${table}) AS source`;
    const from = sql`FROM ${source} WHERE ${allOf(owned, where)}`;
    const sorted = raw(order.map(([name]) => `"${name}" ${descending === backward ? "ASC" : "DESC"}`).join());
    const after = this.#beyond(args.after, descending ? "<" : ">");
    const before = this.#beyond(args.before, descending ? ">" : "<");

    const query = sql`SELECT ${columns} ${from} ${after} ${before} ORDER BY ${sorted} ${firstRows(size + 1)}`;
    const rows = await this.#rows(reader, { query, sorted, owner });
    const edges = rows.slice(0, size).map((node) => ({ node, cursor: writeCursor(order.map(([name]) => node[name])) }));
    if (backward) edges.reverse();
    const pageInfo = {
      hasNextPage: backward ? args.before != null : rows.length > size,
      hasPreviousPage: backward ? rows.length > size : args.after != null,
      startCursor: edges[0]?.cursor,
      endCursor: edges.at(-1)?.cursor,
    };
    const counting = { query: sql`SELECT count(*)::int ${from}`, sorted: sql`count`, owner };
    return { edges, pageInfo, count: async () => (await this.#counts(reader, counting))[0]?.count ?? 0 };
  }

  #beyond(cursor: string | null | undefined, operator: "<" | ">"): Prisma.Sql {
    if (cursor == null) return empty;
    const { order } = this.#spec;
    const parts = readCursor<unknown[]>(cursor, ...order.map(([, type]) => CHECKS[type]));
    const values = order.map(([, type], at) => sql`${String(parts[at])}::text::${raw(type)}`);
    return sql`AND (${raw(order.map(([name]) => `"${name}"`).join())}) ${raw(operator)} (${join(values)})`;
  }

  /** Questions that differ only in their owner share a query. */
  async #answer<T extends Numbered>(prisma: PrismaClient, questions: readonly Question[]): Promise<T[][]> {
    const alike = new Map<string, Question[]>();
    for (const question of questions) {
      const text = JSON.stringify([question.query.sql, question.query.values]);
      if (!alike.get(text)?.push(question)) alike.set(text, [question]);
    }
    const answers = new Map<Question, T[] | undefined>();
    for (const group of alike.values()) {
      const rows = await prisma.$queryRaw<T[]>`
        SELECT nth, found.* FROM unnest(${group.map(({ owner }) => owner ?? "")}::text[]) WITH ORDINALITY AS owner (name, nth),
          LATERAL (${group[0]?.query}) AS found
        ORDER BY nth, ${group[0]?.sorted}`;
      const grouped = byKey(group, rows);
      for (const [at, question] of group.entries()) answers.set(question, grouped[at]);
    }
    return questions.map((question) => answers.get(question) ?? []);
  }
}

interface Question {
  query: Prisma.Sql;
  sorted: Prisma.Sql;
  owner: string | undefined;
}
