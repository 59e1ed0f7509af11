import { GraphQLError } from "graphql";
import { createYoga, type Plugin, type YogaServerInstance } from "graphql-yoga";
import { type Authenticate, type Caller, callerOf } from "../access.ts";
import type { Backend, Context } from "../context.ts";
import { apiError, shownError } from "../errors.ts";
import { API_LIMITS } from "../limits.ts";
import { Reader } from "../reads/reader.ts";
import { schema } from "../schema/schema.ts";
import { GRAPHIQL, PAGE_POLICY, renderGraphiQL } from "./graphiql.ts";
import type { Operations } from "./operations.ts";
import { queryLimits } from "./query-limits.ts";
import { sharedAnswers } from "./shared-answers.ts";

export const ENDPOINT = "/graphql";

/** What a transport has found out before an operation begins. */
interface Admitted {
  caller?: Caller;
}

export type Yoga = YogaServerInstance<Admitted, Context>;

export function createHandler(backend: Backend, authenticate: Authenticate, operations: Operations): Yoga {
  const { engine } = backend;
  return createYoga<Admitted, Context>({
    schema,
    graphqlEndpoint: ENDPOINT,
    context({ caller }) {
      if (!caller) throw unauthenticated();
      return { ...backend, caller, reader: new Reader(engine) };
    },
    plugins: [tokenRequired(authenticate), sharedAnswers, operations.plugin, queryLimits(engine.log), safeHeaders],
    maskedErrors: { maskError: (error) => (isLargeBody(error) ? bodyTooLarge() : shownError(error, engine.log)) },
    maxRequestBodySize: API_LIMITS.bodyBytes,
    graphiql: GRAPHIQL,
    renderGraphiQL,
    cors: false,
    multipart: false,
    landingPage: false,
    logging: false,
  });
}

/** Before the body is read, so that a stranger costs nothing. */
function tokenRequired(authenticate: Authenticate): Plugin<object, Admitted> {
  return {
    async onRequestParse({ request, serverContext }) {
      serverContext.caller = await callerOf(request.headers.get("authorization"), authenticate);
      if (!serverContext.caller) throw unauthenticated();
    },
  };
}

const safeHeaders: Plugin = {
  onResponse({ response: { headers, status } }) {
    headers.set("content-security-policy", PAGE_POLICY);
    headers.set("x-content-type-options", "nosniff");
    headers.set("cache-control", "no-store");
    if (status === 401) headers.set("www-authenticate", "Bearer");
  },
};

export function unauthenticated(): GraphQLError {
  return apiError(
    "UNAUTHENTICATED",
    'The token is missing, wrong, expired or revoked. Send "Authorization: Bearer <token>".',
    401,
  );
}

function isLargeBody(error: unknown): boolean {
  return error instanceof GraphQLError && error.extensions.code === "REQUEST_ENTITY_TOO_LARGE";
}

function bodyTooLarge(): GraphQLError {
  return apiError("TOO_LARGE", `The request is over the limit of ${API_LIMITS.bodyBytes / 2 ** 20} MiB.`, 413);
}
