import type { Engine } from "@zonda/engine/engine";
import DataLoader from "dataloader";
import type { GraphQLError } from "graphql";
import { apiError } from "../errors.ts";
import { API_LIMITS } from "../limits.ts";

/** The way to the database for one answer. Each update of a subscription is an answer of its own. */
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
 * cached, since the mutations of one request share a Reader while they change the rows.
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
