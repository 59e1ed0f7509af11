import { Refusal } from "@zonda/core/errors";
import { releaseKeys, type SecretKeys } from "@zonda/engine/secrets";
import type { Database } from "@zonda/prisma/database";
import type { Settings } from "../settings/settings.ts";
import { folderSecretKey, type StateFolder } from "./state-folder.ts";

/** The key from the settings, or else the one in .zonda, which is made only where no secret would be lost by it. */
export async function developmentKeys(
  { secretKey, oldSecretKey }: Settings,
  state: StateFolder,
  database: Database,
): Promise<SecretKeys> {
  const kept = folderSecretKey();
  const current = secretKey ?? kept;
  const old = [oldSecretKey, kept].filter((key) => key !== undefined);
  if (current) return { current, old };
  if (await releaseKeys(database)) return { current: state.makeSecretKey(), old };
  throw new Refusal(
    "CONFLICT",
    "This database already has a key for its secrets, and it is not in .zonda/secret-key. Restore that file, or set ZONDA_SECRET_KEY.",
  );
}
