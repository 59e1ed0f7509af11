import type { Server } from "node:http";
import type {
  DocumentNode,
  ExecutionArgs,
  GraphQLError,
  execute as graphqlExecute,
  subscribe as graphqlSubscribe,
} from "graphql";
import { useServer } from "graphql-ws/use/ws";
import type { Logger } from "pino";
import { WebSocketServer } from "ws";
import { type Authenticate, type Caller, callerOf } from "../access.ts";
import { apiError, shownError } from "../errors.ts";
import { API_LIMITS } from "../limits.ts";
import { schema } from "../schema/schema.ts";
import { ENDPOINT, type Yoga } from "./http.ts";

/** Yoga's own, so that both transports have the same limits and masking. Its types say `any`. */
interface Pipeline {
  parse(this: void, query: string): DocumentNode;
  validate(this: void, against: typeof schema, document: DocumentNode): GraphQLError[];
  contextFactory(this: void): unknown;
  execute: typeof graphqlExecute;
  subscribe: typeof graphqlSubscribe;
}

/**
 * Serves graphql-ws, and gives the function that drops every client. The library asks a subscription for its next
 * update only when the socket has taken the last, which is all the back-pressure that `follow` needs.
 */
export function serveWebSockets(server: Server, yoga: Yoga, authenticate: Authenticate, log: Logger): () => void {
  const sockets = new WebSocketServer({ noServer: true, path: ENDPOINT, maxPayload: API_LIMITS.bodyBytes });
  server.on("upgrade", (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, (client) => sockets.emit("connection", client, request)),
  );

  const pipelines = new WeakMap<ExecutionArgs, Pipeline>();
  const pipelineOf = (args: ExecutionArgs): Pipeline => pipelines.get(args) ?? yoga.getEnveloped({});
  useServer<Record<string, unknown>, { caller: Caller }>(
    {
      isProd: true,
      async onConnect({ connectionParams = {}, extra }) {
        const authorization = Object.entries(connectionParams).find(([name]) => /^authorization$/i.test(name))?.[1];
        extra.caller = await callerOf(authorization, authenticate);
        return extra.caller !== undefined;
      },
      async onSubscribe({ extra: { caller }, subscriptions }, _, params) {
        try {
          if (Object.keys(subscriptions).length > API_LIMITS.subscriptionsPerSocket) throw tooMany();
          const pipeline: Pipeline = yoga.getEnveloped({ caller, params });
          const document = pipeline.parse(params.query);
          const errors = pipeline.validate(schema, document);
          if (errors.length > 0) return errors;
          const { operationName, variables: variableValues } = params;
          const args = {
            schema,
            document,
            operationName,
            variableValues,
            contextValue: await pipeline.contextFactory(),
          };
          pipelines.set(args, pipeline);
          return args;
        } catch (error) {
          return [shownError(error, log)];
        }
      },
      execute: (args) => pipelineOf(args).execute(args),
      subscribe: (args) => pipelineOf(args).subscribe(args),
    },
    sockets,
  );

  return () => {
    sockets.close();
    for (const client of sockets.clients) {
      client.close(1001, "The server is stopping.");
      // A client that has stopped reading would never answer.
      client.terminate();
    }
  };
}

function tooMany(): GraphQLError {
  return apiError("TOO_LARGE", `One connection may have ${API_LIMITS.subscriptionsPerSocket} subscriptions at most.`);
}
