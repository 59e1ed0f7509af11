import type { Connection } from "@zonda/core/connection";
import { isServiceType, testServiceConnection } from "@zonda/sdk/services/test-connection";
import { isSqlType, testSqlConnection } from "@zonda/sdk/sql/test-connection";
import { toFailure } from "@zonda/sdk/to-failure";
import type { ConnectionTest } from "@zonda/server/context";

/** The child's side of tester.ts. It is killed once it has answered, and ends by itself if the server does. */
export async function probe(): Promise<void> {
  process.once("disconnect", () => process.exit());
  const connection = await new Promise<Connection>((resolve) => process.once("message", resolve));
  process.send?.(await test(connection));
}

async function test(connection: Connection): Promise<ConnectionTest> {
  const { type } = connection;
  const tryIt = isSqlType(type) ? testSqlConnection : isServiceType(type) ? testServiceConnection : undefined;
  if (!tryIt) return { ok: false, message: `Zonda has no way to test a connection of type "${type}".` };
  try {
    await tryIt(connection, new AbortController().signal);
    return { ok: true, message: "It works." };
  } catch (error) {
    return { ok: false, message: toFailure(error, () => undefined).message };
  }
}
