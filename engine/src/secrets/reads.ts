import { storableText } from "@zonda/core/errors";
import { MASK } from "@zonda/core/masking";
import {
  type ConnectionDefinition,
  holdsSecret,
  nextVariable,
  type Secrecy,
  shownPlace,
  withoutSecretFields,
} from "@zonda/core/secrets";
import { Prisma, type Variable as Row } from "@zonda/prisma/database";
import { may } from "../access/policy.ts";
import { ANSWER_BYTES, answerTooLarge, authorize, type Session } from "../access/session.ts";
import type { ChangeSource } from "../live/source.ts";
import { containsText, Listing, type Page, type PageArguments } from "../reads/listing.ts";
import { connections, type Store, variables } from "./store.ts";

const { sql, raw } = Prisma;

type Shown<Fields> = Fields & Pick<Row, "id" | "updatedAt">;
type Search = PageArguments & { search?: string | null };

export type ShownVariable = Shown<Secrecy & { value: string; masked: boolean; description?: string }>;
export type ShownConnection = Shown<
  Omit<ConnectionDefinition, "password"> & { hasPassword: boolean; holdsSecret: boolean; secretFields: string[] }
>;

/** Reads the rows of a store as a caller may see them. */
class ShownRows<Content, Fields> {
  readonly changes: ChangeSource;
  readonly #store: Store<Content>;
  readonly #show: (content: Content, session: Session) => Fields;
  readonly #listing: Listing<{ id: string; bytes: number }>;

  constructor(store: Store<Content>, show: (content: Content, session: Session) => Fields) {
    this.#store = store;
    this.#show = show;
    const table = raw(`"${store.table}"`);
    this.#listing = new Listing({
      table: store.table,
      query: (visible) => sql`SELECT id, octet_length(sealed) AS bytes FROM ${table} WHERE ${visible}`,
      columns: ["id", "bytes"],
      order: [["id", "text"]],
    });
    // Each write seals a row with a new nonce, which is near its start.
    this.changes = { topics: [store.topic], lines: sql`SELECT (id, substr(sealed, 1, 40))::text FROM ${table}` };
  }

  async one(session: Session, id: string): Promise<Shown<Fields>> {
    const [found] = (await this.#read(session, [storableText(id)])).values();
    if (!found) throw this.#store.missing(id);
    return found;
  }

  /** The sizes come first, so that a page which is too large never reaches memory. */
  async page(session: Session, args: Search): Promise<Page<Shown<Fields>>> {
    const where = args.search != null && containsText(sql`id`, args.search);
    const page = await this.#listing.page(session, args, { where });
    if (page.edges.reduce((sum, { node }) => sum + node.bytes, 0) > ANSWER_BYTES) throw answerTooLarge();
    const rows = await this.#read(
      session,
      page.edges.map(({ node }) => node.id),
    );
    const edges = page.edges.flatMap(({ cursor, node: { id } }) => {
      const node = rows.get(id);
      return node ? { cursor, node } : [];
    });
    return { ...page, edges };
  }

  async #read(session: Session, ids: string[]): Promise<Map<string, Shown<Fields>>> {
    const engine = authorize(session, "read");
    const rows = await engine.prisma.$queryRaw<Row[]>`
      SELECT id, sealed, "updatedAt" FROM ${raw(`"${this.#store.table}"`)} WHERE id = ANY(${ids}::text[])`;
    return new Map(
      rows.map((row) => {
        const { id, updatedAt, sealed } = row;
        session.spend(sealed.length);
        return [id, { ...this.#show(this.#store.open(engine, row), session), id, updatedAt }];
      }),
    );
  }
}

const shownVariables = new ShownRows(variables, ({ value, secret, chosenBy, description }, session) => {
  const masked = secret || !may(session, "variableValues");
  return { value: masked ? MASK : value, masked, secret, chosenBy, description };
});

const shownConnections = new ShownRows(connections, (stored, session) => {
  const { password, login, extra, host, schema, ...fields } = stored;
  const withLogin = may(session, "connectionLogins");
  const { shown, paths = [] } = withLogin && extra !== undefined ? withoutSecretFields(extra) : {};
  return {
    ...fields,
    host: host && shownPlace(host),
    schema: schema && shownPlace(schema),
    login: withLogin ? login : undefined,
    extra: shown,
    hasPassword: password !== undefined,
    holdsSecret: holdsSecret(stored),
    secretFields: paths,
  };
});

export const VARIABLE_CHANGES = shownVariables.changes;
export const CONNECTION_CHANGES = shownConnections.changes;

export function readShownVariable(session: Session, key: string): Promise<ShownVariable> {
  return shownVariables.one(session, key);
}

export function listVariables(session: Session, search: Search): Promise<Page<ShownVariable>> {
  return shownVariables.page(session, search);
}

export function readShownConnection(session: Session, id: string): Promise<ShownConnection> {
  return shownConnections.one(session, id);
}

export function listConnections(session: Session, search: Search): Promise<Page<ShownConnection>> {
  return shownConnections.page(session, search);
}

/** What setting the Variable to this value would choose. */
export async function readSecrecy(session: Session, key: string, value: string): Promise<Secrecy> {
  const stored = await variables.read(authorize(session, "variableSecrecy"), key);
  session.spend(value.length + (stored?.value.length ?? 0));
  const { secret, chosenBy } = nextVariable(key, { value }, stored);
  return { secret, chosenBy };
}
