import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";

type Rows = (string | null)[][];
type Sent = { sqlText: string; bindings?: Record<string, object>; requestId: string; data: Record<string, unknown> };
/** What a statement gives. One that `hangs` ends only when it is told to stop. */
export type Answer = { columns?: object[]; rows?: Rows; chunks?: Rows[]; error?: string; hangs?: boolean };

interface StandIn extends AsyncDisposable {
  logins: Record<string, unknown>[];
  statements: Pick<Sent, "sqlText" | "bindings">[];
  paths: string[];
  connection(extra?: object, password?: string): string;
}

const STATUS = { columns: [{ name: "status", type: "text" }], rows: [["Statement executed successfully."]] };
const PARAMETERS = Object.entries({
  TIMEZONE: "UTC",
  TIME_OUTPUT_FORMAT: "HH24:MI:SS.FF9",
  BINARY_OUTPUT_FORMAT: "HEX",
  JS_TREAT_INTEGER_AS_BIGINT: true,
}).map(([name, value]) => ({ name, value }));

/** Speaks the HTTP protocol of Snowflake's client on loopback. It runs no SQL: `answer` says what each statement gives. */
export async function startSnowflakeStandIn(
  answer: (sqlText: string) => Answer | undefined = () => undefined,
): Promise<StandIn> {
  const logins: Record<string, unknown>[] = [];
  const statements: StandIn["statements"] = [];
  const paths: string[] = [];
  const stops = new Map<string, () => void>();
  let chunks: Rows[] = [];

  async function query(id: string, sqlText: string): Promise<object> {
    const given: Answer = answer(sqlText) ?? STATUS;
    if (given.hangs) await new Promise<void>((resolve) => stops.set(id, resolve));
    const message = given.hangs ? "SQL execution canceled" : given.error;
    if (message) return { success: false, code: "000604", message, data: { sqlState: "57014", queryId: id } };
    const { columns: rowtype, rows: rowset = [] } = given;
    if (given.chunks) chunks = given.chunks;
    const total = rowset.length + (given.chunks?.flat().length ?? 0);
    const remote = given.chunks?.map((rows, index) => ({ url: `${origin}/chunks/${index}`, rowCount: rows.length }));
    const data = { queryId: id, parameters: PARAMETERS, version: 1, rowtype, rowset, total, returned: total };
    return { success: true, data: { ...data, chunks: remote, chunkHeaders: {} } };
  }

  async function reply({ pathname, searchParams }: URL, sent: string): Promise<string> {
    const body = JSON.parse(sent || "{}") as Sent;
    paths.push(pathname);
    if (pathname.startsWith("/chunks/")) return JSON.stringify(chunks[Number(pathname.slice(8))]).slice(1, -1);
    if (pathname === "/queries/v1/query-request") {
      statements.push({ sqlText: body.sqlText, bindings: body.bindings });
      return JSON.stringify(await query(searchParams.get("requestId") ?? "", body.sqlText));
    }
    if (pathname === "/queries/v1/abort-request") stops.get(body.requestId)?.();
    if (pathname !== "/session/v1/login-request") return JSON.stringify({ success: true });
    logins.push({ ...body.data, ...Object.fromEntries(searchParams) });
    if (body.data.PASSWORD === "wrong")
      return JSON.stringify({ success: false, code: "390100", message: "Incorrect username or password.", data: {} });
    const tokens = { token: "t", masterToken: "m", validityInSeconds: 3600, masterValidityInSeconds: 3600 };
    return JSON.stringify({ success: true, data: { ...tokens, sessionId: 1, parameters: PARAMETERS } });
  }

  const server = createServer((request, response) => {
    void buffer(request)
      .then((bytes) => (request.headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes))
      .then((bytes) => reply(new URL(request.url ?? "", origin), bytes.toString()))
      .then((text) =>
        response.setHeader("Content-Type", text.startsWith("{") ? "application/json" : "text/plain").end(text),
      );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  const origin = `http://127.0.0.1:${port}`;
  return {
    logins,
    statements,
    paths,
    connection: (extra: object = {}, password = "secret") =>
      JSON.stringify({
        conn_type: "snowflake",
        login: "loader",
        password,
        schema: "public",
        extra: { account: "org-account", host: "127.0.0.1", port, protocol: "http", ...extra },
      }),
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
