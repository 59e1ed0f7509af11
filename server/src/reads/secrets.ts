import { storableText } from "@zonda/core/errors/failure";
import type { Store } from "@zonda/engine/secrets/store";
import { Prisma, type Variable as Row } from "@zonda/prisma/database";
import { API_LIMITS } from "../limits.ts";
import { allOf, holds, Listing, type Page, type PageArguments } from "./listing.ts";
import { answerTooLarge, type Reader } from "./reader.ts";

const { sql, raw } = Prisma;

export type Shown<Fields> = Fields & Pick<Row, "id" | "updatedAt">;

/** Reads the rows of a store as anyone may see them. */
export class ShownRows<Content, Fields> {
  readonly #store: Store<Content>;
  readonly #show: (content: Content, id: string) => Fields;
  readonly #listing: Listing<{ id: string; bytes: number }>;

  constructor(store: Store<Content>, show: (content: Content, id: string) => Fields) {
    this.#store = store;
    this.#show = show;
    const columns = sql`id, octet_length(sealed) AS bytes`;
    this.#listing = new Listing({ table: store.table, columns, order: [["id", "text"]] });
  }

  async one(reader: Reader, id: string): Promise<Shown<Fields>> {
    const [found] = (await this.#read(reader, [storableText(id)])).values();
    if (!found) throw this.#store.missing(id);
    return found;
  }

  /** The sizes come first, so that a page which is too large never reaches memory. */
  async page(reader: Reader, args: PageArguments & { search?: string | null }): Promise<Page<Shown<Fields>>> {
    const where = allOf(args.search != null && holds(sql`id`, args.search));
    const page = await this.#listing.page(reader, args, where);
    if (page.edges.reduce((sum, { node }) => sum + node.bytes, 0) > API_LIMITS.answerBytes) throw answerTooLarge();
    const rows = await this.#read(
      reader,
      page.edges.map(({ node }) => node.id),
    );
    const edges = page.edges.flatMap(({ cursor, node: { id } }) => {
      const node = rows.get(id);
      return node ? { cursor, node } : [];
    });
    return { ...page, edges };
  }

  async #read(reader: Reader, ids: string[]): Promise<Map<string, Shown<Fields>>> {
    const rows = await reader.engine.prisma.$queryRaw<Row[]>`
      SELECT * FROM ${raw(`"${this.#store.table}"`)} WHERE id = ANY(${ids}::text[])`;
    return new Map(
      rows.map((row) => {
        const { id, updatedAt, sealed } = row;
        reader.spend(sealed.length);
        return [id, { ...this.#show(this.#store.open(reader.engine, row), id), id, updatedAt }];
      }),
    );
  }
}
