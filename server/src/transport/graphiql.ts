import type { GraphiQLOptions } from "graphql-yoga";

const WELCOME = `# Every request needs a token.
# That of \`zonda dev\` is in
# .zonda/dev.json. Put it in
# the Headers tab below, then
# press "Re-fetch GraphQL
# schema" on the left.

{
  dags {
    nodes {
      id
      runs(first: 3) {
        nodes {
          runId
          state
        }
      }
    }
  }
}
`;

export const GRAPHIQL: GraphiQLOptions = {
  title: "Zonda API",
  defaultQuery: WELCOME,
  defaultHeaders: JSON.stringify({ Authorization: "Bearer TOKEN" }, null, 2),
  defaultEditorToolsVisibility: "headers",
  shouldPersistHeaders: false,
  // Its WebSocket would not carry the headers.
  subscriptionsProtocol: "SSE",
};

/** The page is all in one piece, and can reach nothing but this server. */
export const PAGE_POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; style-src 'unsafe-inline'; " +
  "img-src data:; font-src data:; connect-src 'self'; frame-ancestors 'none'";

/** The package is 9 MB of script, so it is loaded only when someone opens the page. */
export async function renderGraphiQL(options: GraphiQLOptions): Promise<string> {
  return (await import("@graphql-yoga/render-graphiql")).renderGraphiQL(options);
}
