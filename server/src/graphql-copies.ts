import { createRequire } from "node:module";
import { Refusal } from "@zonda/core/errors";

const USERS_OF_GRAPHQL = ["graphql-yoga", "graphql-ws", "@pothos/core"];

/** In a project that has another version of `graphql`, npm may give these that one, and Zonda a copy of its own. */
export function refuseTwoCopiesOfGraphql(importer: string = import.meta.url): void {
  const { resolve } = createRequire(importer);
  const name = USERS_OF_GRAPHQL.find((each) => createRequire(resolve(each)).resolve("graphql") !== resolve("graphql"));
  if (name === undefined) return;
  throw new Refusal(
    "INVALID",
    `Zonda and ${name} have different copies of the graphql package, and must share one. Add ` +
      `"overrides": { "zonda": { "graphql": "^16.16.0" } } to package.json, ` +
      "delete node_modules and package-lock.json, and run `npm install`.",
  );
}
