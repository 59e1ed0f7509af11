import type { Context } from "@zonda/sdk";
import { Refusal } from "@zonda/sdk/operator-kit";
import type { FindConnection } from "../sql/driver.ts";

/** For a connection that another one names, and that need not exist. */
export function connectionFinder(ctx: Pick<Context, "connection">): FindConnection {
  return (id) =>
    ctx.connection(id).catch((error: unknown) => {
      if (error instanceof Refusal && error.message.startsWith(`There is no connection "${id}"`)) return undefined;
      throw error;
    });
}
