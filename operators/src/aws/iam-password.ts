import type * as Rds from "@aws-sdk/rds-signer";
import type { Connection } from "@zonda/sdk";
import { importClient } from "../client-packages/import-client.ts";
import type { ConnectionExtras } from "../connections/extras.ts";
import type { FindConnection } from "../sql/driver.ts";
import { identityOf, workersRegion } from "./identity.ts";

export const IAM_EXTRAS = ["iam", "aws_conn_id"] as const;

/** Gives what to log in with now. A token of IAM's lasts for 15 minutes. */
export type Password = () => Promise<string | undefined>;

/** A database's password: its own, or with the extra `iam` a token for RDS, as Airflow's hooks make it. */
export async function passwordOf(
  { host, port, login, password }: Pick<Connection, "host" | "login" | "password"> & { port: number },
  extras: Pick<ConnectionExtras<(typeof IAM_EXTRAS)[number]>, "flag" | "text" | "refusal">,
  find?: FindConnection,
): Promise<Password> {
  if (!extras.flag("iam")) return async () => password;
  if (!host || !login) throw extras.refusal('needs a host and a login, since it has the extra "iam".');
  const id = extras.text("aws_conn_id") ?? "aws_default";
  const aws = await find?.(id);
  if (!aws && id !== "aws_default")
    throw extras.refusal(`has the "aws_conn_id" "${id}", and there is no such connection.`);
  const identity = aws ? await identityOf(aws) : { region: workersRegion() };
  const { Signer } = await importClient<typeof Rds>("@aws-sdk/rds-signer", "Signing in with IAM");
  const signer = new Signer({ ...identity, hostname: host, port, username: login });
  return () => signer.getAuthToken();
}
