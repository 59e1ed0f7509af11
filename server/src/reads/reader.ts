import type { Engine } from "@zonda/engine/engine";
import DataLoader from "dataloader";
import type { GraphQLError } from "graphql";
import { apiError } from "../errors.ts";
import { API_LIMITS } from "../limits.ts";

/** One operation's way to the database. */
export class Reader {
  readonly engine: Engine;
  #spent = 0;

  constructor(engine: Engine) {
    this.engine = engine;
  }

  /** Counts bytes toward the limit of one answer. */
  spend(bytes: number): void {
    this.#spent += bytes;
    if (this.#spent > API_LIMITS.answerBytes) throw answerTooLarge();
  }

  /** Each event of a subscription is an answer of its own. */
  beginAnswer(): void {
    this.#spent = 0;
  }
}

/** A list that comes whole, since a query's cost is judged before the length of such a list is known. */
export function counted<Item>(reader: Reader, items: Item[], bytesEach: number): Item[] {
  reader.spend(items.length * bytesEach);
  return items;
}

export function answerTooLarge(): GraphQLError {
  const limit = `${API_LIMITS.answerBytes / 2 ** 20} MiB`;
  return apiError("TOO_LARGE", `The answer would be over the limit of ${limit}. Ask for a smaller page.`);
}

export type BatchedRead<Key, Value> = (reader: Reader, key: Key) => Promise<Value>;

/**
 * Makes one query of what the rows of a list each ask for. `read` gives a value for each key, in order. Nothing is
 * cached, since a subscription keeps its Reader while the rows change.
 */
export function batched<Key, Value>(
  read: (engine: Engine, keys: readonly Key[]) => Promise<Value[]>,
): BatchedRead<Key, Value> {
  const loaders = new WeakMap<Reader, DataLoader<Key, Value>>();
  return (reader, key) => {
    const loader = loaders.get(reader) ?? new DataLoader((keys) => read(reader.engine, keys), { cache: false });
    loaders.set(reader, loader);
    return loader.load(key);
  };
}

/** A row that says which of a batch's keys it answers, as WITH ORDINALITY counts them. */
export interface Numbered {
  nth: bigint;
}

export function byKey<Row extends Numbered>(keys: readonly unknown[], rows: readonly Row[]): Row[][] {
  const groups = keys.map((): Row[] => []);
  for (const row of rows) groups[Number(row.nth) - 1]?.push(row);
  return groups;
}
