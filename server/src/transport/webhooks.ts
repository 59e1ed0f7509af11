import type { IncomingMessage, RequestListener } from "node:http";
import { invalid, Refusal, type RefusalCode } from "@zonda/core/errors";
import type { Gateway } from "@zonda/engine/access";
import type { WebhookTarget } from "@zonda/engine/webhooks";
import { shownError } from "../errors.ts";
import { signIn } from "./bearer.ts";
import type { Operations } from "./operations.ts";
import { BodyNotRead, RequestBodies } from "./request-bodies.ts";

interface Answer {
  status: number;
  body: object;
  headers?: Record<string, string>;
}

const STATUSES: Record<RefusalCode, number> = {
  INVALID: 400,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  TOO_LARGE: 413,
};
const HEADERS = {
  "content-type": "application/json",
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
};

const ADDRESSES = "/webhooks/dags/<dag>, /webhooks/dags/<dag>/<webhook> and /webhooks/events/<name>";
const NOT_LET_IN = 'The signature or the token is missing or wrong. A token goes in "Authorization: Bearer <token>".';

/** Answers what is sent to /webhooks/, and leaves all else to `next`. */
export function withWebhooks(gateway: Gateway, operations: Operations, next: RequestListener): RequestListener {
  const bodies = new RequestBodies();

  async function receive(request: IncomingMessage, readBody: () => Promise<Buffer>): Promise<Answer> {
    const { method, url = "", headers } = request;
    if (method !== "POST") return failure(405, "INVALID", "A webhook takes only POST.", { allow: "POST" });
    const target = targetOf(url);
    const session = await signIn(gateway, headers.authorization);
    const receipt = await gateway.receiveWebhook({ target, session, headers, readBody });
    if (receipt) return { status: 200, body: receipt };
    return failure(401, "UNAUTHENTICATED", NOT_LET_IN, { "www-authenticate": "Bearer" });
  }

  /** A sender tries again after a 5xx. */
  function answerTo(error: unknown): Answer {
    if (error instanceof Refusal) return failure(STATUSES[error.code], error.code, error.message);
    const { message } = error instanceof BodyNotRead ? error : shownError(error, gateway);
    return failure(503, "INTERNAL_SERVER_ERROR", message, { "retry-after": "5" });
  }

  return (request, response) => {
    if (!request.url?.startsWith("/webhooks/")) return next(request, response);
    void operations
      .during(bodies.during(request, (readBody) => receive(request, readBody)))
      .catch(answerTo)
      .then(({ status, body, headers }) =>
        response.writeHead(status, { ...HEADERS, ...headers }).end(`${JSON.stringify(body)}\n`),
      );
  };
}

function targetOf(url: string): WebhookTarget {
  const [, kind, first = "", rest, query] =
    /^\/webhooks\/(dags|events)\/([^/?]+)(?:\/([^?]+))?\/?(?:\?(.*))?$/.exec(url) ?? [];
  if (!kind) throw new Refusal("NOT_FOUND", `There is no such address. There are ${ADDRESSES}.`);
  if (kind === "dags" && rest !== undefined) return { type: "declared", dagId: decoded(first), name: decoded(rest) };
  const search = new URLSearchParams(query);
  // A misspelt key would send the event to no one, and params there would be dropped.
  if (search.size > (kind === "events" && search.has("key") ? 1 : 0)) {
    throw invalid("Only an event's address takes a query, which is ?key=<key>. All else goes in the body.");
  }
  if (kind === "dags") return { type: "dag", dagId: decoded(first) };
  const name = decoded(rest === undefined ? first : `${first}/${rest}`);
  return { type: "event", name, key: search.get("key") ?? undefined };
}

function decoded(step: string): string {
  try {
    return decodeURIComponent(step);
  } catch {
    throw invalid("The address has a % that is not an escape of UTF-8.");
  }
}

/** In the form of GraphQL's errors. */
function failure(status: number, code: string, message: string, headers?: Answer["headers"]): Answer {
  return { status, headers, body: { errors: [{ message, extensions: { code } }] } };
}
