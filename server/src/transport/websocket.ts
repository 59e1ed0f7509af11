import type { Server } from "node:http";
import type { Gateway } from "@zonda/engine/access";
import type {
  DocumentNode,
  execute as graphqlExecute,
  ExecutionArgs,
  GraphQLError,
  subscribe as graphqlSubscribe,
} from "graphql";
import { CloseCode } from "graphql-ws";
import { useServer } from "graphql-ws/use/ws";
import { apiError, shownError } from "../errors.ts";
import { API_LIMITS } from "../limits.ts";
import { schema } from "../schema/schema.ts";
import { signIn } from "./bearer.ts";
import { unauthenticated, type Yoga } from "./http.ts";
import type { OpenStreams } from "./open-streams.ts";
import type { SiteRule } from "./sites.ts";
import { acceptUpgrades } from "./upgrades.ts";

const TRY_AGAIN_LATER = 1013;

interface Checks {
  gateway: Gateway;
  siteRefusal: SiteRule;
  openStreams: OpenStreams;
}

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
export function serveWebSockets(server: Server, yoga: Yoga, { gateway, siteRefusal, openStreams }: Checks): () => void {
  const { log } = gateway;
  const { sockets, admit } = acceptUpgrades(server, siteRefusal, log);
  const pipelines = new WeakMap<ExecutionArgs, Pipeline>();
  const pipelineOf = (args: ExecutionArgs): Pipeline => pipelines.get(args) ?? yoga.getEnveloped({});
  useServer<Record<string, unknown>, { authorization: unknown }>(
    {
      isProd: true,
      async onConnect({ connectionParams = {}, extra }) {
        const { socket } = extra;
        extra.authorization = Object.entries(connectionParams).find(([name]) => /^authorization$/i.test(name))?.[1];
        const session = await signIn(gateway, extra.authorization).catch((error: unknown) => {
          // Not refused, or its client would give up on a token that is good.
          socket.close(TRY_AGAIN_LATER, shownError(error, gateway).message);
        });
        if (!session || socket.readyState !== socket.OPEN) return false;
        admit(socket);
        socket.once(
          "close",
          openStreams.add(extra.authorization, () => socket.close(CloseCode.Forbidden, "Forbidden")),
        );
        return true;
      },
      async onSubscribe({ extra: { authorization }, subscriptions }, _, params) {
        try {
          if (Object.keys(subscriptions).length > API_LIMITS.subscriptionsPerSocket) throw tooMany();
          const session = await signIn(gateway, authorization);
          if (!session) throw unauthenticated();
          const pipeline: Pipeline = yoga.getEnveloped({ session, params });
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
          return [shownError(error, gateway)];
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
